import { at, type Beta, core, InputError, type Law } from '#workbook';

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

export interface HypothesisOdds {
  /** In favour of the alternative. */
  bayesFactor: number;
  nullProbability: number;
}

/** `laws` are what the null and the alternative predict for `y`. */
export function weigh(laws: [Law, Law], y: number, nullPrior: number): HypothesisOdds {
  const { bayesFactors, probabilities } = core.weighModels(
    laws.map((law) => core.logDensity(law, y)),
    [nullPrior, 1 - nullPrior],
  );
  return { bayesFactor: at(bayesFactors, 1), nullProbability: at(probabilities, 0) };
}
