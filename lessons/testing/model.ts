import { type Beta, core, type HypothesisOdds, InputError, type Law } from '#workbook';

/** The posterior of a rate under a uniform prior. */
export function afterSuccesses(sales: number, visitors: number): Beta {
  if (sales > visitors) throw new InputError('There cannot be more sales than visitors.');
  const { posterior } = core.update(
    { kind: 'beta', a: 1, b: 1 },
    { kind: 'binomial', trials: visitors },
    [sales],
  );
  return posterior as Beta;
}

/** What a fair coin predicts, and what one with a symmetric beta prior does. */
export function coinPredictions(trials: number, shape: number): [fair: Law, unknown: Law] {
  return [
    { kind: 'binomial', trials, p: 0.5 },
    { kind: 'betaBinomial', trials, a: shape, b: shape },
  ];
}

export function weigh(
  [ofNull, ofAlternative]: [Law, Law],
  y: number,
  nullPrior: number,
): HypothesisOdds {
  return core.weighHypotheses(
    core.logDensity(ofNull, y),
    core.logDensity(ofAlternative, y),
    nullPrior,
  );
}
