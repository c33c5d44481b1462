import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { toHtml } from 'hast-util-to-html';
import { resolveLinks } from '#site/build/links.ts';
import { renderPage } from '#site/build/markdown.ts';
import { buildSite } from '#site/build/site.ts';
import * as contents from '../../lessons/contents.ts';

const scratch = mkdtempSync(join(tmpdir(), 'bayes-workbook-'));
after(() => rmSync(scratch, { recursive: true }));
mkdirSync(join(scratch, 'trial'));

async function render(text) {
  writeFileSync(join(scratch, 'trial/lesson.md'), `---\ntitle: T\nsummary: S\n---\n${text}\n`);
  const { body } = await renderPage(scratch, 'trial', true);
  resolveLinks(new Map([['trial', body]]), new Set(), true);
  return toHtml(body);
}

test('a fault in a lesson fails the build and is located', async () => {
  await assert.rejects(render('$\\frac{1$'), /lesson\.md:5: .*KaTeX/);
  await assert.rejects(render('[gone](nowhere.html)'), /"nowhere.html" leads nowhere/);
  await assert.rejects(render('[gone](#nowhere)'), /"#nowhere" leads nowhere/);
  await assert.rejects(render('::figure{name=absent}'), /no absent\.figure\.ts/);
  await assert.rejects(render('::figur{name=a}'), /Unknown directive/);
});

test('text that only looks like a directive stays text', async () => {
  assert.equal(await render('Odds of 1:3'), '<p>Odds of 1:3</p>');
});

test('a lecturer’s build has the chosen lessons, and no solution in any file', async () => {
  const out = join(scratch, 'site');
  await buildSite(contents, { out, solutions: false, lessons: ['eagles'] });
  const files = readdirSync(out, { recursive: true }).filter((name) => /\.(html|js)$/.test(name));
  assert.ok(files.includes('eagles.html') && !files.includes('pumps.html'));
  const everything = files.map((name) => readFileSync(join(out, name), 'utf8')).join();
  assert.ok(everything.includes('Yellowstone has hired you'));
  for (const words of [
    'Ten more eagles take the shape',
    'Answers for these numbers',
    'href="pumps.html',
  ]) {
    assert.ok(!everything.includes(words), words);
  }
});
