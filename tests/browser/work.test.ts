import assert from 'node:assert/strict';
import { test } from 'node:test';
import { maxWorkBytes, writeWork } from '#site/saving/work-file.ts';
import { answer, downloaded, student } from './support.ts';

const mean = 'eagles.week1.mean';
const box = (page) => page.locator(`input[data-key="${mean}"]`);

test('hints open one by one, and other numbers have their own answers', async (t) => {
  const page = await (await student(t)).open('eagles.html');
  const exercise = page.locator('#first-week');
  assert.equal(await exercise.locator('.hint:visible').count(), 1);
  await exercise.locator('.hint summary').first().click();
  await exercise.locator('.hint').nth(1).waitFor();

  assert.match(await answer(page, mean, '7.3/7.25'), /^right/);
  await exercise.getByRole('button', { name: 'Try other numbers' }).click();
  const [counts, shape, scale] = await exercise.locator('.given').allInnerTexts();
  assert.match(await answer(page, mean, '7.3/7.25'), /^wrong/);
  assert.match(
    await answer(page, mean, `(${shape} + ${counts.replaceAll(',', ' +')}) / (7 + 1/${scale})`),
    /^right/,
  );
  await exercise.getByRole('button', { name: 'Back to the exercise as set' }).click();
  assert.equal(await box(page).inputValue(), '7.3/7.25');
});

test('two tabs keep each other’s answers', async (t) => {
  const { open } = await student(t);
  const [first, second] = [await open('eagles.html'), await open('eagles.html')];
  await box(first).fill('1.01');
  await second.locator('#write-same textarea').fill('The same.');
  await second.waitForFunction(
    (key) => document.querySelector(`input[data-key="${key}"]`).value === '1.01',
    mean,
  );
  const third = await open('eagles.html');
  assert.equal(await box(third).inputValue(), '1.01');
  assert.equal(await third.locator('#write-same textarea').inputValue(), 'The same.');
});

test('when storage is full the work is offered as a file, which imports without overwriting', async (t) => {
  const full = await student(t);
  await full.context.addInitScript(
    'Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }',
  );
  const page = await full.open('eagles.html');
  await box(page).fill('1.007');
  await page.locator('#write-same textarea').fill('From the file');
  const buffer = await downloaded(page, () =>
    page.getByRole('button', { name: 'Save my work to a file' }).click(),
  );

  const { open } = await student(t);
  await box(await open('eagles.html')).fill('2');
  const work = await open('my-work.html');
  const bring = (content) =>
    work
      .locator('input[type=file]')
      .setInputFiles({ name: 'work.json', mimeType: 'application/json', buffer: content });
  await bring(buffer.subarray(0, 40));
  await work.getByText('it is damaged').waitFor();
  await bring(buffer);
  await work.getByRole('button', { name: 'Keep mine' }).click();
  await work.getByText('Items added: 1. Replaced: 0.').waitFor();
  const after = await open('eagles.html');
  assert.equal(await box(after).inputValue(), '2');
  assert.equal(await after.locator('#write-same textarea').inputValue(), 'From the file');
});

test('imported work is ticked for the report, and a damaged or oversized file changes nothing', async (t) => {
  const work = await (await student(t)).open('my-work.html');
  const bring = (file) => work.locator('input[type=file]').setInputFiles(file);
  const named = (text) => ({ name: 'w.json', mimeType: 'text/plain', buffer: Buffer.from(text) });
  const response = { texts: ['1'], checked: false, done: false };
  const file = writeWork([
    [`eagles/answer/ask-${mean}`, response],
    ['my-work/author', 'A student'],
  ]);
  await bring(named(file.slice(0, -1)));
  await work.getByText('it is damaged').waitFor();
  await work.locator('input[type=file]').evaluate((input, size) => {
    const carried = new DataTransfer();
    carried.items.add(new File([new Uint8Array(size)], 'large.json'));
    input.files = carried.files;
    input.dispatchEvent(new Event('change'));
  }, maxWorkBytes + 1);
  await work.getByText('too large to be a work file').waitFor();
  assert.equal(await work.evaluate(() => localStorage.length), 0);

  await bring(named(file));
  const ticked = work.locator('[data-listing=report-choices] :checked');
  assert.equal(await ticked.getAttribute('value'), 'first-week');
  assert.equal(await work.getByLabel('Your name').inputValue(), 'A student');
});
