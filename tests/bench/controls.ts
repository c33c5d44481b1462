// npx tsx tests/bench/controls.ts --sliders [lesson...]
// Times the sliders that redraw on the page's own thread.
import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { chromium as findChromium } from '../../scripts/browser.ts';

async function timeSliders(name) {
  const figure = document.querySelector(`[data-figure="${name}"]`);
  const all = (selector) => [...figure.querySelectorAll(selector)];
  const times = [];
  for (const range of all('.field:not([hidden]) [type=range]')) {
    for (let step = 0; step <= 6; step++) {
      range.value = Number(range.min) + ((range.max - range.min) * step) / 6;
      const start = performance.now();
      for (const type of ['input', 'change'])
        range.dispatchEvent(new Event(type, { bubbles: true }));
      if (figure.hasAttribute('aria-busy')) break;
      times.push(performance.now() - start);
      await new Promise(requestAnimationFrame);
    }
    all('.figure-footer button')
      .find((button) => button.textContent === 'Reset')
      .click();
    while (figure.hasAttribute('aria-busy')) await new Promise(requestAnimationFrame);
  }
  times.sort((a, b) => a - b);
  return [0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
}

const { positionals } = parseArgs({
  options: { sliders: { type: 'boolean' } },
  allowPositionals: true,
});
const chosen = positionals.map((lesson) => `${lesson}.html`);
const browser = await chromium.launch({
  executablePath: await findChromium(),
  args: ['--disable-gpu'],
});
for (const file of chosen.length > 0
  ? chosen
  : readdirSync('dist/site').filter((name) => name.endsWith('.html'))) {
  const page = await browser.newPage();
  page.on('pageerror', (error) => console.log(`  ${file}: ${error.message}`));
  await page.addInitScript('globalThis.__name = (value) => value'); // tsx wraps functions in this.
  await page.goto(`${pathToFileURL(`dist/site/${file}`)}?reveal=all`);
  await page.waitForSelector('html[data-state=ready]', { state: 'attached', timeout: 120_000 });
  for (const name of await page.$$eval('[data-figure]', (all) =>
    all.map(({ dataset }) => dataset.figure),
  )) {
    const [median, slow] = await page.evaluate(timeSliders, name);
    console.log(
      `${file} ${name}: slider median ${median?.toFixed(1)} ms, 95% ${slow?.toFixed(1)} ms`,
    );
  }
  await page.close();
}
await browser.close();
