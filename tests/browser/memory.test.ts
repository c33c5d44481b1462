// RERUNS=1000 makes these long. A leak of one node, listener or chart in each run shows at any length.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { student } from './support.ts';

const reruns = Number(process.env.RERUNS ?? 10);

async function census(page, session) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  await session.send('HeapProfiler.collectGarbage');
  // Chart.js keeps the canvas of every chart that has not been destroyed.
  const canvases = await page.evaluate(() => made.filter((canvas) => canvas.deref()).length);
  const { nodes, jsEventListeners: listeners } = await session.send('Memory.getDOMCounters');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  return { canvases, nodes, listeners, bytes: usedSize + backingStorageSize };
}

/** Runs in the page: types into a box and presses buttons, waiting for each step to be drawn. */
async function repeat({ count, box, values, buttons }) {
  const idle = async () => {
    const busy = () =>
      document.querySelector('[aria-busy], progress:not([hidden], [hidden] *)') !== null;
    do await new Promise((resolve) => setTimeout(resolve));
    while (busy());
  };
  for (let i = 0; i < count; i++) {
    if (box) {
      const input = document.querySelector(box);
      input.value = values[i % values.length];
      for (const type of ['input', 'change']) input.dispatchEvent(new Event(type));
      await idle();
    }
    for (const selector of buttons ?? []) {
      document.querySelector(selector).click();
      await idle();
    }
  }
}

for (const [name, address, steps] of [
  [
    'an exact figure whose charts come and go',
    'eagles.html?figure=days',
    { box: 'textarea', values: ['1 '.repeat(401), '1 2'] },
  ],
  ['a sampler', 'gibbs.html?figure=run', { box: '#run-sweeps', values: ['200', '300'] }],
  [
    'the workbench',
    'workbench.html?example=coin',
    { buttons: ['#tab-densities', '.run-bar button', '#tab-summary'] },
  ],
]) {
  test(`re-runs of ${name} leave the page’s memory flat`, async (t) => {
    const { context, open } = await student(t);
    await context.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      const seen = new WeakSet();
      globalThis.made = [];
      HTMLCanvasElement.prototype.getContext = function (...args) {
        if (!seen.has(this)) made.push(new WeakRef(this));
        seen.add(this);
        return getContext.apply(this, args);
      };
    });
    const page = await open(address);
    const session = await context.newCDPSession(page);
    const after = async (count) => {
      await page.evaluate(repeat, { ...steps, count });
      return census(page, session);
    };
    const [first, last] = [await after(6), await after(reruns)];
    t.diagnostic(`Before and after ${reruns}: ${JSON.stringify([first, last])}`);
    assert.ok(last.canvases <= first.canvases);
    for (const kind of ['nodes', 'listeners']) assert.ok(last[kind] - first[kind] < 10, kind);
    // The allowance is for code that gets compiled on the way.
    assert.ok(last.bytes - first.bytes < 3e6);
    assert.ok(page.workers().length <= 13);
  });
}
