import { at, core, type Law } from '#workbook';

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
