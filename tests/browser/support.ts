import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { after } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import sirv from 'sirv';
import { chromium as findChromium } from '../../scripts/browser.ts';

export const site = fileURLToPath(new URL('../../dist/site/', import.meta.url));
export const fromDisk = pathToFileURL(site).href;

export const browser = await chromium.launch({
  executablePath: await findChromium(),
  args: ['--disable-gpu'],
});
after(() => browser.close());

/** Serves the site under a sub-path, with no special headers. `folderOf` picks a copy for each request. */
export async function host(folderOf = () => site) {
  const server = createServer((request, response) => {
    if (!request.url.startsWith('/courses/bayes/')) return response.writeHead(404).end();
    request.url = request.url.slice('/courses/bayes'.length);
    sirv(folderOf(request.url), { dev: true })(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  server.unref();
  return { base: `http://127.0.0.1:${server.address().port}/courses/bayes/`, server };
}

export function ready(page) {
  return page.waitForSelector('html[data-state=ready]', { state: 'attached', timeout: 120_000 });
}

/**
 * A student's browser, with storage of its own. The test fails on any outside request, and on any
 * error but those that match `expected`.
 */
export async function student(t, { base = fromDisk, expected = /$^/, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 900 },
    serviceWorkers: 'block',
    ...options,
  });
  context.setDefaultTimeout(60_000);
  await context.addInitScript('globalThis.__name = (value) => value'); // tsx wraps functions in this.
  const faults = [];
  context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('weberror', (error) => faults.push(error.error().stack));
  context.on('request', (request) => {
    if (!request.url().startsWith(base) && !/^(blob|data):/.test(request.url()))
      faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      faults.filter((fault) => !expected.test(fault)),
      [],
    );
  });
  const open = async (address) => {
    const page = await context.newPage();
    await page.goto(new URL(address, base).href);
    await ready(page);
    return page;
  };
  return { context, open };
}

/** A figure, brought into view and drawn. */
export async function figure(page, name) {
  const found = page.locator(`[data-figure="${name}"]`);
  await found.scrollIntoViewIfNeeded();
  await page.locator(`[data-figure="${name}"]:not([aria-busy]) .panel`).first().waitFor();
  return found;
}

export function stat(within, name) {
  return within.locator(`dt:text-is("${name}") + dd`);
}

export async function type(box, text) {
  await box.fill(text);
  await box.blur();
}

export async function downloaded(page, action) {
  const [file] = await Promise.all([page.waitForEvent('download'), action()]);
  return readFile(await file.path());
}

/** Types an answer, checks it, and gives the verdict with its words. */
export async function answer(page, key, ...texts) {
  const form = page.locator(`form[id="ask-${key}"]`);
  for (const [i, text] of texts.entries()) await form.locator('input').nth(i).fill(text);
  await form.getByRole('button', { name: 'Check' }).click();
  const words = await form.locator('.feedback:not(:empty)').innerText();
  return `${await form.getAttribute('data-verdict')}: ${words}`;
}
