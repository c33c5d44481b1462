import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import Papa from 'papaparse';
import { encodeSettings } from '#site/saving/link-format.ts';
import { writeCsv } from '#site/tables/csv.ts';
import { answer, downloaded, figure, site, student } from './support.ts';
import { box, cellOf, press, run, says, view } from './tools.ts';

const markup = '<marquee>x</marquee>';
const formulas = ['=1+1', '+1+1', '-1+1', '@SUM(1)'];
const csv = (text) => ({ name: `${markup}.csv`, mimeType: 'text/csv', buffer: Buffer.from(text) });

async function assertText(page) {
  assert.ok((await page.locator('body').textContent()).includes(markup));
  assert.equal(await page.locator('marquee, a[href^="javascript"]').count(), 0);
}

test('markup in answers, column names, code and a name stays text in pages and the report', async (t) => {
  const { context, open } = await student(t);
  const lesson = await open('eagles.html');
  assert.match(await answer(lesson, 'eagles.week1.mean', markup), /^wrong/);
  await lesson
    .locator('#write-same textarea')
    .fill(`${markup} $\\href{javascript:1}{x} \\htmlId{main}{y} \\bad${markup}$`);
  await lesson.locator('#write-same .preview :is(.katex, .katex-error)').waitFor();
  await press(await figure(lesson, 'days'), 'Own data');
  await lesson.locator('dialog [type=file]').setInputFiles(csv(`${markup},b\n1,2\n`));
  await lesson.locator('dialog option', { hasText: markup }).waitFor({ state: 'attached' });
  await assertText(lesson);

  const coding = await open('own-sampler.html#gibbs');
  await (await cellOf(coding, 'gibbs')).run(
    `console.log('</pre>${markup}'); throw Error('${markup}');`,
  );
  await assertText(coding);

  const work = await open('my-work.html');
  await work.getByLabel('Your name').fill(`</title>${markup}`);
  const report = await context.newPage();
  await report.setContent(`${await downloaded(work, () => press(work, 'Make the report'))}`);
  await assertText(report);
  assert.deepEqual(await report.locator('.ask .typed:not(.blank)').allInnerTexts(), [markup]);
});

test('markup in a link stays text in the workbench', async (t) => {
  const sheet = {
    title: markup,
    model: `model { for (i in 1:2) { y[i] ~ dnorm(mu[g[i]], 1); mu[i] ~ dnorm(0, 1) } } # ${markup}`,
    data: '',
    inits: '',
    settings: { draws: 100 },
    table: { name: markup, text: `y,g,${markup}\n1,${markup},1\n2,=1+1,2\n` },
  };
  const page = await (await student(t)).open(
    `workbench.html#settings=${encodeSettings({ sheet })}`,
  );
  await says(box(page, 'Data'), '.attached', markup);
  await run(page);
  await (await view(page, 'Compare')).getByText(markup).first().waitFor();
  await assertText(page);
});

test('a CSV file gives a spreadsheet no formula, and negative numbers stay numbers', () => {
  const { data } = Papa.parse(writeCsv(formulas, [formulas, [-1, -2.5, 0, 1e-9]]).trim());
  const guarded = formulas.map((text) => `'${text}`);
  assert.deepEqual(data, [guarded, guarded, ['-1', '-2.5', '0', '1e-9']]);
});

test('every page forbids inline scripts, evaluation and connections', async (t) => {
  const policies = readdirSync(site)
    .filter((name) => name.endsWith('.html'))
    .map(
      (name) =>
        /Content-Security-Policy" content="([^"]+)"/.exec(
          readFileSync(join(site, name), 'utf8'),
        )[1],
    );
  assert.equal(new Set(policies).size, 1);
  const page = await (await student(t, { expected: /Content Security Policy/ })).open(
    'notation.html',
  );
  await page.evaluate(() => {
    globalThis.refused = [];
    addEventListener('securitypolicyviolation', ({ effectiveDirective }) =>
      refused.push(effectiveDirective),
    );
    document.head.append(Object.assign(document.createElement('script'), { text: 'ran = true' }));
    setTimeout('ran = true');
    fetch('data:,').catch(() => {});
  });
  await page.waitForFunction(() => refused.length === 3);
  assert.deepEqual(await page.evaluate(() => [globalThis.ran, refused.sort()]), [
    undefined,
    ['connect-src', 'script-src', 'script-src-elem'],
  ]);
});
