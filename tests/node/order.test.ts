// Seeded properties: neither the order of the rows nor their arrival in batches changes a result.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import fc from 'fast-check';
import { core, fit } from '#site/library.ts';
import { near } from './laws.ts';

const tenths = (min, max) => fc.integer({ min: min * 10, max: max * 10 }).map((n) => n / 10);
const real = tenths(-20, 20);
const positive = fc.integer({ min: -20, max: 20 }).map((n) => 10 ** (n / 10));
const count = (max) => fc.integer({ min: 0, max });
const kinded = (kind, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });

/** Rows, and the same in another order. */
const shuffled = (row, minLength = 0) =>
  fc
    .array(row, { minLength, maxLength: 12 })
    .chain((rows) =>
      fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })),
    );

function assertSame(actual, expected, tolerance = 1e-9, path = '') {
  if (typeof expected === 'number')
    return near(actual, expected, tolerance * (1 + Math.abs(expected)), path);
  if (typeof expected !== 'object') return assert.equal(actual, expected, path);
  assert.deepEqual(Object.keys(actual), Object.keys(expected), path);
  for (const key of Object.keys(expected))
    assertSame(actual[key], expected[key], tolerance, `${path}.${key}`);
}

const beta = kinded('beta', { a: positive, b: positive });
const gamma = kinded('gamma', { shape: positive, rate: positive });
const normal = kinded('normal', { mean: real, sd: positive });
const belief = fc.record({ mean: real, count: positive, shape: positive, scale: positive });
const orMixed = (prior) =>
  fc.oneof(
    prior,
    kinded('mixture', {
      weights: fc.tuple(positive, positive),
      components: fc.tuple(prior, prior),
    }),
  );

describe('one at a time, in any order, equals all at once', () => {
  function check(priors, updaters, datum) {
    const property = (prior, update, [rows, reordered]) => {
      const batch = update(prior, rows);
      let step = update(prior, []);
      let logEvidence = 0;
      for (const row of reordered) {
        if (step.predictive) logEvidence += core.logDensity(step.predictive, row);
        step = update(step.posterior, [row]);
      }
      assertSame(step.posterior, batch.posterior);
      if (batch.predictive) assertSame(logEvidence, batch.logEvidence);
      assertSame(update(prior, reordered), batch);
    };
    fc.assert(fc.property(priors, updaters, shuffled(datum), property), { seed: 1, numRuns: 100 });
  }

  for (const [kind, [prior, known, datum]] of Object.entries({
    bernoulli: [beta, {}, count(1)],
    binomial: [beta, { trials: fc.integer({ min: 9, max: 50 }) }, count(9)],
    geometric: [beta, {}, count(30)],
    negativeBinomial: [beta, { size: positive }, count(30)],
    poisson: [gamma, { exposure: positive }, count(30)],
    exponential: [gamma, {}, positive],
    gamma: [gamma, { shape: positive }, positive],
    squareRoot: [gamma, {}, positive],
    normal: [normal, { sd: tenths(0.5, 20) }, real],
    normalVariance: [
      kinded('inverseGamma', { shape: positive, scale: positive }),
      { mean: real },
      real,
    ],
    logNormal: [normal, { sdLog: positive }, positive],
    uniform: [kinded('pareto', { shape: positive, minimum: positive }), {}, positive],
  })) {
    const updaters = kinded(kind, known).map((given) => (law, y) => core.update(law, given, y));
    test(`for ${kind} data`, () => check(orMixed(prior), updaters, datum));
  }

  test('for a mean and a variance', () => {
    check(belief, fc.constantFrom(core.updateNormal, core.updateLogNormal), positive);
  });

  test('for a hurdle', () => {
    const priors = fc.record({ chance: beta, logs: belief });
    check(priors, fc.constant(core.updateHurdle), fc.oneof(fc.constant(0), positive));
  });

  test('for shares', () => {
    const update = (prior, labels) => {
      const counts = [0, 1, 2].map((k) => labels.filter((label) => label === k).length);
      return { posterior: core.updateDirichlet(prior, counts).concentration };
    };
    check(fc.tuple(positive, positive, positive), fc.constant(update), count(2));
  });
});

const columns = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((name) => [name, rows.map((row) => row[name])]));

describe('the order of the rows does not matter', () => {
  test('to a regression', () => {
    const property = (orders, degree, alpha, beta) => {
      const [first, second] = orders.map((rows) => {
        const model = { ...columns(rows), degree, origin: 0, unit: 10 };
        const { residuals, ...rest } = core.fitRegression(model, [-5, 30], { alpha, beta });
        return { ...rest, residuals: residuals.sort() };
      });
      assertSame(first, second, 1e-7);
    };
    const rows = shuffled(fc.record({ x: real, y: real }), 6).filter(
      ([all]) => new Set(all.map(({ x }) => x)).size > 4,
    );
    fc.assert(fc.property(rows, count(3), positive, positive, property), { seed: 2 });
  });

  // With the priors first, unknowns are numbered alike in either order. The same seed then gives the
  // same draws, as long as rounding has had no time to grow.
  for (const [name, [row, rest, sampler]] of Object.entries({
    'a normal block': ['y[i] ~ dnorm(a + b * x[i], t)', 't ~ dgamma(2, 2)'],
    'conjugate rates': ['y[i] ~ dpois(r[g[i]])', 'for (k in 1:3) { r[k] ~ dgamma(2, 1) }'],
    NUTS: ['y[i] ~ dbin(ilogit(a + b * x[i]), 5)', ''],
    slices: ['y[i] ~ dt(a + b * x[i], g[i], 4)', '', 'slice'],
  })) {
    test(`to the engine, under ${name}`, () => {
      const model = `model { a ~ dnorm(0, 1); b ~ dnorm(0, 1); ${rest}
        for (i in 1:length(y)) { ${row} } }`;
      const property = async (orders) => {
        const settings = { model, sampler, chains: 1, warmup: 3, draws: 3 };
        const draws = [];
        for (const rows of orders)
          draws.push((await fit({ ...settings, data: columns(rows) })).draws);
        assertSame(draws[0], draws[1], 1e-7);
      };
      const rows = fc.record({ x: tenths(-2, 2), y: count(5), g: fc.constantFrom(1, 2, 3) });
      return fc.assert(fc.asyncProperty(shuffled(rows, 2), property), { seed: 3, numRuns: 40 });
    });
  }
});
