// Expected posteriors are worked by hand from each page's starting values.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answer, figure, student, type } from './support.ts';

const posteriors = {
  Bernoulli: 'Beta: a = 11, b = 5',
  Binomial: 'Beta: a = 18, b = 38',
  Geometric: 'Beta: a = 8, b = 18',
  'Negative binomial': 'Beta: a = 18, b = 18',
  Poisson: 'Gamma: shape = 18, rate = 7,',
  Exponential: 'Gamma: shape = 9, rate = 11.8,',
  'Gamma, known shape': 'Gamma: shape = 15, rate = 11.8,',
  'Square-root law': 'Gamma: shape = 9, rate = 9.355,',
  'Normal, known sd': 'Normal: mean = 1.186, sd = 0.3780',
  'Lognormal, known sd': 'Normal: mean = 0.2691, sd = 0.3780',
  'Normal, both unknown': 'Inverse gamma: shape = 6, scale = 5.934',
  'Lognormal, both unknown': 'Student t: df = 12, location = 0.2691',
  'Normal, known mean': 'Inverse gamma: shape = 6, scale = 5.555',
  Multinomial: 'Beta: a = 14, b = 11',
  Uniform: 'Pareto: shape = 9, minimum = 3.1',
};

async function textOf(calculator) {
  return (await calculator.locator('.panels').innerText()).replaceAll('\u00a0', ' ');
}

test('every likelihood on the map gives its posterior', async (t) => {
  const page = await (await student(t)).open('conjugate-calculator.html');
  const calculator = await figure(page, 'calculator');
  const buttons = calculator.locator('svg [role=button]');
  assert.equal(await buttons.count(), Object.keys(posteriors).length);
  for (const [name, posterior] of Object.entries(posteriors)) {
    await calculator.getByRole('button', { name: `with ${name} data` }).press('Enter');
    const shown = await textOf(calculator);
    assert.ok(shown.includes(posterior), `${name}: ${shown}`);
    assert.doesNotMatch(shown, /undefined/);
  }
});

test('the calculator takes a scale, and names a count above the number of trials', async (t) => {
  const page = await (await student(t)).open('conjugate-calculator.html');
  const calculator = await figure(page, 'calculator');
  await type(calculator.getByLabel('Counts', { exact: true }), '3, 12');
  assert.match(
    await calculator.locator('.problem:not(:empty)').innerText(),
    /Observation 2 must be a whole number from 0 to 10, not 12/,
  );
  await calculator.getByLabel('Likelihood', { exact: true }).selectOption('poisson');
  await calculator.getByRole('radio', { name: 'Scale' }).check();
  assert.match(await textOf(calculator), /shape = 18, rate = 2\.5,/);
});

test('raising the horizontal line shrinks the credible set', async (t) => {
  const page = await (await student(t)).open('credible-sets.html');
  const waterline = await figure(page, 'waterline');
  const box = await waterline.locator('.knob').boundingBox();
  assert.ok(box);
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x, box.y - 60);
  await page.mouse.up();
  const mass = await waterline.getByRole('textbox', { name: 'Probability' }).inputValue();
  assert.ok(Number(mass) > 1 && Number(mass) < 75, mass);
});

test('the usual slips with a normal mean get their own feedback', async (t) => {
  const page = await (await student(t)).open('normal-mean.html');
  assert.match(await answer(page, 'reading.mean', '3.231'), /the other’s weight/);
  assert.match(await answer(page, 'reading.variance', '13'), /precisions that add/);
  assert.match(await answer(page, 'normal.n10.mean', '4.00'), /one reading/);
  assert.match(await answer(page, 'normal.n1.variance', '1/2'), /^right/);
});
