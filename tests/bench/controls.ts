// npx tsx tests/bench/controls.ts [--sliders] [lesson...]
// Drives every control of the built site through hostile values, and lists each figure that shows
// NaN, logs an error, draws nothing or does not settle. It also times every slider. With --sliders
// it only times the sliders that redraw on the page's own thread.
import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { chromium as findChromium } from '../../scripts/browser.ts';

async function sweep({ name, slidersOnly }) {
  const figure = document.querySelector(`[data-figure="${name}"]`);
  const all = (selector) => [...figure.querySelectorAll(selector)];
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const faults = [];
  const settle = async (what) => {
    const start = performance.now();
    while (figure.hasAttribute('aria-busy') && performance.now() - start < 4000) await pause(5);
    if (figure.hasAttribute('aria-busy')) {
      figure.querySelector('.run-bar button').click();
      for (let i = 0; i < 600 && figure.hasAttribute('aria-busy'); i++) await pause(25);
    }
    const bad = /.{0,40}(NaN|Something went wrong|\[object).{0,80}/.exec(figure.textContent);
    if (bad) faults.push(`${what}: ${bad[0]}`);
    if (figure.hasAttribute('aria-busy')) faults.push(`${what}: cannot be stopped`);
    if (all('.panel').length === 0) faults.push(`${what}: nothing is drawn`);
  };
  const enter = (input, value) => {
    input.value = value;
    const start = performance.now();
    for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
    return performance.now() - start;
  };
  const reset = async () => {
    all('.figure-footer button')
      .find((button) => button.textContent === 'Reset')
      ?.click();
    await settle('reset');
  };
  const nameOf = (input) => input.closest('.field').querySelector('label').textContent;

  const times = [];
  const report = () => {
    times.sort((a, b) => a - b);
    const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
    return { faults, median, slow };
  };
  for (const range of all('.field:not([hidden]) [type=range]')) {
    for (let step = 0; step <= 6; step++) {
      const took = enter(range, Number(range.min) + ((range.max - range.min) * step) / 6);
      if (slidersOnly && figure.hasAttribute('aria-busy')) {
        await reset();
        break;
      }
      times.push(took);
      if (slidersOnly) await new Promise(requestAnimationFrame);
      else if (took > 250)
        faults.push(`${nameOf(range)} at ${range.value}: blocks for ${Math.round(took)} ms`);
      if (step % 6 === 0) await settle(`${nameOf(range)} at ${range.value}`);
    }
    await reset();
  }
  if (slidersOnly) return report();
  for (const box of all('.field:not([hidden]) :is([type=text], textarea)')) {
    if (nameOf(box) === 'Seed') continue;
    for (const value of ['', '0', '-1', '1e-6', '1e6', '1e300', '1e-300', 'x', '3 3 3']) {
      const took = enter(box, value);
      if (took > 250) faults.push(`${nameOf(box)} = ${value}: blocks for ${Math.round(took)} ms`);
      await settle(`${nameOf(box)} = ${value}`);
    }
    await reset();
  }
  for (const choice of all(
    '.presets button, .field [type=radio], .field [type=checkbox], .field option',
  )) {
    if (choice.matches('option')) enter(choice.parentElement, choice.value);
    else choice.click();
    await settle(choice.value || choice.textContent);
    const refusal = figure.querySelector('.problem:not(:empty)');
    if (refusal) faults.push(`${choice.value || choice.textContent}: ${refusal.textContent}`);
  }
  return report();
}

const { values, positionals } = parseArgs({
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
    const { faults, median, slow } = await page.evaluate(sweep, {
      name,
      slidersOnly: values.sliders,
    });
    console.log(
      `${file} ${name}: slider median ${median?.toFixed(1)} ms, 95% ${slow?.toFixed(1)} ms`,
    );
    for (const fault of faults) console.log(`  FAULT ${fault}`);
    if (faults.length > 0) process.exitCode = 1;
  }
  await page.close();
}
await browser.close();
