// Expected values are from the course's worked solutions, or counted by hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answer, figure, stat, student, type } from './support.ts';

test('the biopsy recognises each usual slip, and counts patients for other rates', async (t) => {
  const page = await (await student(t)).open('bayes-theorem.html');
  const key = 'biopsy.benignGivenPositive';
  assert.match(await answer(page, key, '0.23'), /the other way round/);
  assert.match(await answer(page, key, '0.4317'), /probability of cancer/);
  assert.match(await answer(page, key, '0.1955'), /Divide by P\(\+\)/);
  assert.match(await answer(page, key, '0.1885'), /same size/);
  assert.match(await answer(page, key, '391/688'), /Right/);

  const patients = await figure(page, 'patients');
  await patients.getByRole('button', { name: 'Screening' }).click();
  await patients.getByRole('row', { name: 'Test positive 99 2277 2376' }).waitFor();
});

test('the prior’s weight, the population and the plan give the worked answers', async (t) => {
  const page = await (await student(t)).open('bayesian-approach.html');
  for (const [key, value] of Object.entries({
    'flight.record': '0.00053734551',
    'flight.hunch': '0.50013437',
    'clinics.large': '277.47426',
    'plans.fixed': '0.07299805',
    'plans.stopped': '0.03271484',
    'plans.biased': '0.95385742',
  })) {
    assert.match(await answer(page, key, value), /Right/, key);
  }
});

test('a predictive check takes the student’s own counts', async (t) => {
  const page = await (await student(t)).open('inference.html');
  const check = await figure(page, 'check');
  await type(check.getByRole('textbox', { name: 'Counts' }), '1 2 6');
  await stat(check, 'In the data').getByText('7', { exact: true }).waitFor();
});
