// The wasm build has another C library than the native one, so it is checked against the same values.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { core, fit } from '#site/library.ts';
import { near } from './laws.ts';

const rowsOf = (file) =>
  readFileSync(new URL(`../reference/${file}`, import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));

async function inTheEngine(formulas) {
  const model = `model { z ~ dbern(1); value <- c(${formulas.join(', ')}) }`;
  const { draws } = await fit({ model, monitor: ['value'], chains: 1, warmup: 0, draws: 1 });
  return draws.map(({ chains }) => chains[0][0]);
}

const mpmath = rowsOf('special-functions.tsv').map(([name, ...rest]) => [
  name,
  ...rest.map(Number),
]);
const close = (actual, expected, note) => near(actual, expected, 1e-12 * Math.abs(expected), note);

test('the error function, the incomplete gamma and beta, and their inverses match mpmath', () => {
  const rows = mpmath.filter(([name]) => name !== 'logGamma');
  assert.ok(rows.length > 30);
  for (const row of rows) {
    const [kind, x, lower, upper, a, b] = row;
    const parameters = { normal: { mean: 0, sd: 1 }, gamma: { shape: a, rate: 1 }, beta: { a, b } };
    const law = { kind, ...parameters[kind] };
    close(core.cdf(law, x), lower, row);
    close(core.upperTail(law, x), upper, row);
    // Of a point and its tail, one can be too sensitive to the other to come back.
    const point = core.quantile(law, lower);
    if (lower < 0.9 && !(Math.abs(point / x - 1) <= 1e-14)) close(core.cdf(law, point), lower, row);
  }
});

test('the log gamma function matches mpmath', async () => {
  const rows = mpmath.filter(([name]) => name === 'logGamma');
  const values = await inTheEngine(rows.map(([, x]) => `loggam(${x})`));
  assert.equal(values.length, 7);
  for (const [i, row] of rows.entries()) close(values[i], row[2], row);
});

/** The families that only models have: each one's name there, and its parameters. */
const inModels = {
  logistic: (law) => ['logis', law.location, 1 / law.scale],
  doubleExponential: (law) => ['dexp', law.location, 1 / law.scale],
  chiSquare: (law) => ['chisqr', law.df],
  generalisedGamma: (law) => ['gen.gamma', law.shape, law.rate, law.power],
  fisherF: (law) => ['f', law.numeratorDf, law.denominatorDf],
  weibull: (law) => ['weib', law.shape, law.rate],
  noncentralChiSquare: (law) => ['nchisqr', law.df, law.noncentrality],
  noncentralT: (law) => ['nt', law.location, law.scale ** -2, law.df],
  hypergeometric: (law) => ['hyper', law.marked, law.unmarked, law.drawn, law.odds],
};

test('the densities and tails of every family match R', async () => {
  const rows = rowsOf('distributions.tsv');
  assert.ok(rows.length > 200);
  for (const row of rows) {
    const [kind, label, ...numbers] = row;
    const [x, logDensity, logLower, logUpper] = numbers.map(Number);
    const fields = label.split(',').map((pair) => pair.split('='));
    const law = { kind, ...Object.fromEntries(fields.map(([name, value]) => [name, +value])) };
    const [name, ...parameters] = inModels[kind]?.(law) ?? [];
    const [ourLogDensity, lower] = name
      ? await inTheEngine(['logdensity.', 'p'].map((use) => `${use}${name}(${x}, ${parameters})`))
      : [core.logDensity(law, x), core.cdf(law, x)];
    near(ourLogDensity, logDensity, 1e-9 * (1 + Math.abs(logDensity)), row);
    near(lower, Math.exp(logLower), 1e-7 * Math.exp(logLower), row);
    if (!name) near(core.upperTail(law, x), Math.exp(logUpper), 1e-7 * Math.exp(logUpper), row);
  }
});

test("the non-central t with a huge non-centrality matches Boost.Math's series", async () => {
  const series = [
    ['pnt(1600, 1500, 1, 10)', 0.5522325455696888],
    ['pnt(-1400, -1500, 1, 300)', 0.9604891223718809],
    ['pnt(9000, 1500, 1, 0.7)', 0.7788568924498156],
    ['pnt(1499, 1500, 1, 1e6)', 0.2461933568609949],
    ['pnt(1501, 1500, 1, 2e6)', 0.7880436182083951],
  ];
  const values = await inTheEngine(series.map(([formula]) => formula));
  for (const [i, [formula, expected]] of series.entries()) near(values[i], expected, 1e-9, formula);
});
