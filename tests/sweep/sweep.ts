import { sweepInPage } from './in-page.ts';

/** Empty, zero, negative, tiny, huge and not a number. */
const hostile = ['', '0', '-1', '1e-6', '1e6', '1e300', '1e-300', 'x', '3 3 3'];

/** Sweeps each figure and widget of a page that shows everything, and then its questions. */
export async function* sweep(
  page,
  { values = hostile, patience = 1000, blocking = Infinity } = {},
) {
  const parts = await page.$$eval('[data-figure], [data-widget], .question, .variants', (all) =>
    all.map((part, i) => {
      part.dataset.swept = i;
      return part.dataset.figure ?? part.dataset.widget ?? part.closest('[id]').id;
    }),
  );
  for (const [i, name] of parts.entries()) {
    const selector = `[data-swept="${i}"]`;
    await page.locator(selector).evaluate((part) => part.scrollIntoView());
    yield { name, ...(await page.evaluate(sweepInPage, { selector, values, patience, blocking })) };
  }
}
