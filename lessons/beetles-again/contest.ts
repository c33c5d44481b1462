// Exercise 12: every sampler at several values of c.
import type { Background, Numbers } from '#workbook';
import type { Setup } from '../shared/beetles/model.ts';
import { estimateCovariance, type Outcome, outcomeOf, planOf } from '../shared/beetles/runs.ts';
import { scaled } from '../shared/matrices.ts';
import { contenders } from './samplers.ts';

export interface Rules {
  inflations: readonly number[];
  /** Of the contest's chains. Σ̂ always comes from the setup's. */
  starts: Setup['starts'];
  iterations: number;
  burnIn: number;
  seed: number;
  centre?: Numbers | undefined;
}

export interface Entry extends Outcome {
  key: string;
  name: string;
  inflation: number;
}

export async function contest(
  setup: Setup,
  rules: Rules,
  background: Background,
): Promise<Entry[]> {
  const covariance = await estimateCovariance(setup, background);
  const entries = rules.inflations.flatMap((inflation) =>
    contenders(setup, scaled(covariance, inflation), rules.centre).map(
      async ({ sampler, ...about }) => {
        const run = await background.sample(
          planOf(sampler, { ...setup, starts: rules.starts }, rules),
        );
        return { ...about, inflation, ...(await outcomeOf(run, rules.burnIn, background.compute)) };
      },
    ),
  );
  return Promise.all(entries);
}

/** The entries of each sampler. */
export function bySampler(entries: Entry[]): Entry[][] {
  return [...new Set(entries.map(({ key }) => key))].map((key) =>
    entries.filter((entry) => entry.key === key),
  );
}

/** The random walk at c = 1 can take over 4,000 draws to arrive from the second start. */
export const exerciseRules = { inflations: [1, 2, 4], iterations: 10_000, burnIn: 5000 };
