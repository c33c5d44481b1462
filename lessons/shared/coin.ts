import { type Beta, core, type Law } from '#workbook';

/** The posterior of a chance of success under a symmetric beta prior, by default the uniform. */
export function afterSuccesses(successes: number, trials: number, shape = 1): Beta {
  const prior = { kind: 'beta', a: shape, b: shape } as const;
  return core.update(prior, { kind: 'binomial', trials }, [successes]).posterior as Beta;
}

/** What a fair coin predicts, and what one with a symmetric beta prior does. */
export function coinPredictions(trials: number, shape: number): [fair: Law, unknown: Law] {
  return [
    { kind: 'binomial', trials, p: 0.5 },
    { kind: 'betaBinomial', trials, a: shape, b: shape },
  ];
}
