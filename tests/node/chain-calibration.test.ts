// Simulation-based calibration (Talts et al. 2018). If the truth is drawn from the prior and the
// data from the model, the truth's rank among posterior draws is uniform. Set REPLICATIONS for a
// longer run.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import type { Distribution, Input, Sampler } from '#site/engine/core.ts';
import { core } from '#site/engine/node.ts';
import { at, diagonal, run } from './chains.ts';

const replications = Number(process.env.REPLICATIONS ?? 500);
const ranks = 10;
const thinning = 40;

type Draw = (law: Input<Distribution>) => number;
type Experiment = (draw: Draw) => { truth: number[]; sampler: Input<Sampler> };

/** The smallest p-value, over the parameters, of a chi-square test that the ranks are uniform. */
function calibration(experiment: Experiment): number {
  const results = Array.from({ length: replications }, (_, seed) => {
    let stream = 0;
    const { truth, sampler } = experiment((law) => at(core.draw(law, 1, seed, ++stream), 0));
    const start = truth.map(() => 0.5);
    const { draws } = run(sampler, start, { seed, burnIn: 200, draws: (ranks - 1) * thinning });
    return truth.map(
      (value, j) => core.thin(at(draws, j), thinning).filter((draw) => draw < value).length,
    );
  });
  const expected = replications / ranks;
  const pValues = at(results, 0).map((_, j) => {
    const counts = Array.from(
      { length: ranks },
      (_, rank) => results.filter((result) => result[j] === rank).length,
    );
    const statistic = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
    return core.upperTail({ kind: 'gamma', shape: (ranks - 1) / 2, rate: 1 / 2 }, statistic);
  });
  return Math.min(...pValues);
}

const hierarchy: Experiment = (draw) => {
  const exposures = [0.5, 2, 10];
  const beta = 1 / draw(core.gammaWithScale(3, 0.4));
  const thetas = exposures.map(() => draw(core.gammaWithScale(0.7, beta)));
  const counts = thetas.map((theta, i) =>
    draw({ kind: 'poisson', rate: theta * at(exposures, i) }),
  );
  const model = { counts, exposures, shape: 0.7, hyperShape: 3, hyperScale: 0.4 };
  return { truth: [...thetas, beta], sampler: { kind: 'gibbs', model } };
};

const variances = [0.5, 0.15, 0.5];
const covariance = diagonal(variances);
const methods = {
  'a random walk': { kind: 'randomWalk', covariance },
  'a normal independence chain': {
    kind: 'independence',
    centre: [0, 0, 0],
    covariance: diagonal([1, 0.15, 0.8]),
  },
  'a Student t independence chain': {
    kind: 'independence',
    centre: [0, 0, 0],
    covariance,
    degrees: 4,
  },
  'Metropolis within Gibbs': { kind: 'componentwise', variances },
} as const;

function doseResponse(
  method: (typeof methods)[keyof typeof methods],
  { jacobian = true, hastings = true } = {},
): Experiment {
  const prior = {
    locationMean: 0,
    locationSd: 0.7,
    precisionShape: 4,
    precisionScale: 0.25,
    powerShape: 4,
    powerScale: 0.25,
  };
  const doses = [-1, 0, 1];
  return (draw) => {
    const location = draw({ kind: 'normal', mean: prior.locationMean, sd: prior.locationSd });
    const sigma = draw(core.gammaWithScale(prior.precisionShape, prior.precisionScale)) ** -0.5;
    const power = draw(core.gammaWithScale(prior.powerShape, prior.powerScale));
    const deaths = doses.map((dose) =>
      draw({
        kind: 'binomial',
        trials: 3,
        p: (1 + Math.exp((location - dose) / sigma)) ** -power,
      }),
    );
    const target = {
      kind: 'doseResponse',
      doses,
      deaths,
      exposed: [3, 3, 3],
      prior,
      jacobian,
    } as const;
    return {
      truth: [location, Math.log(sigma), Math.log(power)],
      sampler: { ...method, target, hastings },
    };
  };
}

describe('simulation-based calibration', () => {
  test('passes Gibbs sampling', () => assert.ok(calibration(hierarchy) > 1e-3));

  for (const [name, method] of Object.entries(methods)) {
    test(`passes ${name}`, () => assert.ok(calibration(doseResponse(method)) > 1e-3));

    test(`fails ${name} without the Jacobian`, () => {
      assert.ok(calibration(doseResponse(method, { jacobian: false })) < 1e-6);
    });
  }

  test('fails an independence chain without the Hastings ratio', () => {
    const method = methods['a Student t independence chain'];
    assert.ok(calibration(doseResponse(method, { hastings: false })) < 1e-6);
  });
});
