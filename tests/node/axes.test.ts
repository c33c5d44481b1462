import assert from 'node:assert/strict';
import { test } from 'node:test';
import { logTicks, tickWriter } from '#site/charts/axes.ts';

function labels(axis, lower, upper, ticks = logTicks({ lower, upper })) {
  const text = tickWriter({ label: '', ...axis }, { lower, upper });
  return ticks.map(text).join('; ').replace(/\s/g, ' ');
}

test('the ticks of one axis are written in one style', () => {
  assert.equal(labels({ log: true }, 0.01, 100), '0.01; 0.1; 1; 10; 100');
  assert.equal(labels({ log: true }, 1e7, 1e10), '10⁷; 10⁸; 10⁹; 10¹⁰');
  assert.equal(labels({ log: true }, 2e-5, 2e-4), '2 × 10⁻⁵; 5 × 10⁻⁵; 10⁻⁴; 2 × 10⁻⁴');
  assert.equal(labels({}, -1e9, 1e9, [-5e8, 0, 1e9]), '−5 × 10⁸; 0; 1 × 10⁹');
  assert.equal(labels({}, 0, 2e-4, [5e-5, 1.5e-4]), '5 × 10⁻⁵; 1.5 × 10⁻⁴');
  assert.equal(labels({}, 0, 3e4, [0, 5000, 25_000]), '0; 5000; 25,000');
});
