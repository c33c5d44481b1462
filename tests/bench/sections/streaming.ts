import { withSite } from '../browser.ts';
import { type Row, show, under } from '../measure.ts';

/** The tasks of the page's thread, whose `dur` is wall time and `tdur` CPU time, in microseconds. */
function mainThreadTasks(trace: Buffer) {
  const { traceEvents } = JSON.parse(trace.toString());
  const thread = ({ pid, tid }) => `${pid}/${tid}`;
  const main = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(thread);
  return traceEvents.filter((event) => event.name === 'RunTask' && main.includes(thread(event)));
}

/** From pressing Run until the summary is on show. */
export async function* streaming(): AsyncIterable<Row> {
  const tasks = await withSite(async (open, browser) => {
    const page = await open('workbench.html?example=pumps');
    await page.getByLabel('Draws per chain').fill('250000');
    await page.getByLabel('Draws per chain').blur();
    await page.waitForSelector('html[data-state=ready]', { state: 'attached' });
    await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
    await page.getByRole('button', { name: 'Run', exact: true }).first().click();
    await page.locator('.run-status', { hasText: /4 chains of 250.000 draws/ }).waitFor();
    await page.waitForSelector('#view:not([aria-busy])');
    return mainThreadTasks(await browser.stopTracing());
  });
  if (tasks.length === 0) throw new Error('the trace holds no tasks');
  const longest = (clock: string) => Math.max(...tasks.map((task) => task[clock] ?? 0)) / 1000;
  const what = 'Longest main-thread task while 4 × 250,000 draws stream in';
  yield under(what, longest('dur'), 50, ' ms', `${show(longest('tdur'), ' ms')} of CPU time`);
}
