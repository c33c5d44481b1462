import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './peers/programs.ts';
import * as simulate from './simulate.ts';

export interface Lengths {
  seed: number;
  warmup: number;
  draws: number;
}

export interface Model {
  name: string;
  /** Holds model.bug and model.stan. */
  folder: string;
  data: object;
  /** The variables whose smallest effective sample size counts. */
  monitor: string[];
  warmup: number;
  draws: number;
  /** Initial values, which only the peers are given. */
  starts: { jags?: object; stan?: object };
}

/** One chain. Times are CPU seconds, and `seconds` covers warm-up and sampling. */
export interface Sample {
  columns: Map<string, Float64Array>;
  compile: number;
  seconds: number;
}

const recipes = {
  pumps: { monitor: 'theta beta' },
  beetles: {
    monitor: 'mu lsig lm1',
    starts: () => ({
      jags: { mu: 1.8, prec: Math.exp(7.8), m1: Math.exp(-1) },
      stan: { mu: 1.8, lsig: -3.9, lm1: -1 },
    }),
  },
  schools: { monitor: 'mu tau theta' },
  logistic: { monitor: 'a b' },
  intercepts: { monitor: 'a b mu sigma_a sigma_y' },
  mixture: {
    monitor: 'weight first gap tau',
    simulated: simulate.mixture,
    starts: () => ({ jags: { first: -1, gap: 3 }, stan: { first: -1, gap: 3 } }),
  },
  'state-space': { monitor: 'level drift phi sd_level sd_y', simulated: simulate.stateSpace },
  'random-effects': { monitor: 'a b mu sigma', simulated: simulate.randomEffects },
  survival: {
    monitor: 'shape a b',
    simulated: simulate.survival,
    starts: ({ t, limit }) => ({
      jags: { shape: 1, t: t.map((time, i) => (time === null ? limit[i] + 1 : null)) },
    }),
  },
  multivariate: { monitor: 'mu Omega', simulated: simulate.multivariate },
  regression: { monitor: 'a b tau', simulated: simulate.regression, warmup: 150, draws: 300 },
};

export const modelNames = Object.keys(recipes);

/** The five small models whose data are kept in a file. */
export const classics = modelNames.filter((name) => !recipes[name].simulated);

export function loadModel(name: string, given?: object): Model {
  const { monitor, simulated, starts, warmup = 1000, draws = 10_000 } = recipes[name];
  const folder = join(import.meta.dirname, 'models', name);
  const data =
    given ?? simulated?.() ?? JSON.parse(readFileSync(join(folder, 'data.json'), 'utf8'));
  const chosen = { monitor: monitor.split(' '), starts: starts?.(data) ?? {} };
  return { name, folder, data, warmup, draws, ...chosen };
}

/** Writes a file for another program to read, and gives its path. */
export function jsonFile(name: string, value: object): string {
  const path = join(scratch, `${name}.json`);
  writeFileSync(path, JSON.stringify(value));
  return path;
}
