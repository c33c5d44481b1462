import { builtLessons, withSite } from '../browser.ts';
import { type Choices, type Row, worst } from '../measure.ts';

/**
 * Runs in the page: drags each slider of a figure across its range, a step to a frame, and gives the
 * milliseconds of each redraw. Sliders that start work in the background are left out.
 */
async function timeSliders(name: string): Promise<number[]> {
  const steps = 20;
  const figure = document.querySelector(`[data-figure="${name}"]`);
  const all = (selector) => [...figure.querySelectorAll(selector)];
  figure.scrollIntoView({ behavior: 'instant' });
  const times = [];
  for (const range of all('.field:not([hidden]) [type=range]')) {
    for (let step = 0; step <= steps; step++) {
      range.value = Number(range.min) + ((range.max - range.min) * step) / steps;
      const start = performance.now();
      range.dispatchEvent(new Event('input', { bubbles: true }));
      if (figure.hasAttribute('aria-busy')) break;
      times.push(performance.now() - start);
      await new Promise(requestAnimationFrame);
    }
    all('.figure-footer button')
      .find((button) => button.textContent === 'Reset')
      .click();
    while (figure.hasAttribute('aria-busy')) await new Promise(requestAnimationFrame);
  }
  return times;
}

export async function* sliders(choices: Choices): AsyncIterable<Row> {
  const slowest = new Map<string, number>();
  await withSite(async (open) => {
    for (const lesson of builtLessons(choices)) {
      const page = await open(`${lesson}.html?reveal=all`);
      await page.waitForSelector('html[data-state=ready]', { state: 'attached' });
      for (const figure of await page.locator('[data-figure]').all()) {
        const name = await figure.getAttribute('data-figure');
        const times = (await page.evaluate(timeSliders, name)).sort((a, b) => a - b);
        if (times.length > 0)
          slowest.set(`${lesson}/${name}`, times[Math.ceil(0.95 * times.length) - 1]);
      }
      await page.close();
    }
  });
  yield worst('Slider to redrawn chart, 95th percentile, worst exact figure', slowest, 16, ' ms');
}
