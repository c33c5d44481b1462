// The right and wrong answers are those of the course's worked solution to Problem 1.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answer, figure, ready, student } from './support.ts';

test('the square-root lesson recognises slips, and other losses change the decision', async (t) => {
  const page = await (await student(t)).open('square-root.html');
  assert.match(await answer(page, 'sqrt.mle', '2.305'), /^wrong: .*Take the roots, and then/);
  assert.match(await answer(page, 'sqrt.posterior.p3', '0.7627'), /^wrong: .*square roots/);
  assert.match(await answer(page, 'sqrt.predictive.q90', '1.009'), /^wrong: .*Square it/);
  assert.match(await answer(page, 'sqrt.prior.lossB', '0.966'), /^right/);

  const decision = await figure(page, 'decision');
  await decision.getByText('The best decision is B.').waitFor();
  await decision.getByLabel('B, High').fill('9');
  await decision.getByText('The best decision is A.').waitFor();
});

test("one shop's file serves every figure, and outlasts a reset and a reload", async (t) => {
  const page = await (await student(t)).open('motorcycle-shop.html');
  const misfit = await figure(page, 'misfit');
  const histograms = await figure(page, 'histograms');
  const dataTransfer = await page.evaluateHandle(() => {
    const carried = new DataTransfer();
    const rows = 'Sale? Bikes Merch Repairs\nno 0 80 200\nyes 9000 310 0\nno 0 0 150\n';
    carried.items.add(new File([rows], 'motorcycle.txt'));
    return carried;
  });
  await histograms.locator('.dropzone').dispatchEvent('drop', { dataTransfer });
  await page.getByRole('button', { name: 'Use these data' }).click();
  await histograms.getByText('Ordinary days: 2', { exact: true }).waitFor();
  await misfit.getByText('3 rows of your data').waitFor();
  await histograms.getByRole('button', { name: 'Reset' }).click();

  await page.reload();
  await ready(page);
  const hurdle = await figure(page, 'hurdle');
  await hurdle.getByText('0 of 2').waitFor();
  await hurdle.getByRole('button', { name: 'Back to the original' }).click();
  await (await figure(page, 'total')).getByText('365 rows. Simulated.').waitFor();
});
