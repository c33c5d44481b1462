// The right and wrong answers are those of the course's worked solutions to Problems 2 and 3.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { answer, figure, stat, student } from './support.ts';

test('the skiing days recognise slips, and take a dropped file', async (t) => {
  const page = await (await student(t)).open('skiing-days.html');
  assert.match(await answer(page, 'skiing.linear.logEvidence', '-450.08'), /^wrong: .*2π/);
  assert.match(await answer(page, 'skiing.linear.w1', '-0.4278'), /^wrong: .*least squares/);
  assert.match(await answer(page, 'skiing.linear.w1Sd', '0.00248'), /^wrong: .*left out β/);
  assert.match(await answer(page, 'skiing.logEvidence', '-550.22'), /^wrong: .*½/);
  assert.match(await answer(page, 'skiing.linear.alpha', '8.93e-5'), /^right/);

  const band = await figure(page, 'band');
  const dataTransfer = await page.evaluateHandle(() => {
    const carried = new DataTransfer();
    const rows = 'year,days\r\n1900,99\r\n1950,101\r\n2000,101\r\n2050,99\r\n';
    carried.items.add(new File([rows], 'winters.csv'));
    return carried;
  });
  await band.locator('.dropzone').dispatchEvent('drop', { dataTransfer });
  await page.getByRole('button', { name: 'Use these data' }).click();
  await stat(band, 'Mean for 2023')
    .filter({ hasText: /^100\.0$/ })
    .waitFor();
});

test('swapping draws keeps the chance of a partition, and moving one changes it', async (t) => {
  const page = await (await student(t)).open('polya-urn.html');
  const partition = await figure(page, 'partition');
  await partition.getByRole('button', { name: 'Swap draws 2 and 3' }).click();
  await partition.getByText('{1, 2, 8}, {3, 7}, {4, 5, 6}').waitFor();
  assert.equal(await stat(partition, 'The product').innerText(), '9.921 × 10⁻⁵');
  await partition.getByRole('button', { name: 'Move draw 3 from cluster' }).click();
  await partition.getByText('{1, 2, 8}, {3, 4, 5, 6}, {7}').waitFor();
  assert.equal(await stat(partition, 'The product').innerText(), '0.0002976');
  assert.match(await answer(page, 'urn.alpha1.partitionProbability', '1/36'), /^wrong: .*every/);
});
