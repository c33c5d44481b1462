import { at, core, exercise, type Mistake, picker } from '#workbook';
import { euro, expectations, nextAveraged, nextIfBiased, type Spins, weigh } from './model.ts';

function bestLogFit({ spins, heads }: Spins): number {
  return core.logDensity({ kind: 'binomial', trials: spins, p: heads / spins }, heads);
}

export default exercise({
  given: { ...euro, belief: 0.2, logs: [-1204.6, -1201.3] },
  vary(seed) {
    const pick = picker(seed);
    const spins = pick(20, 40, 60, 100);
    return {
      spins,
      heads: Math.round(spins * pick(0.3, 0.6, 0.65, 0.7)),
      belief: pick(0.1, 0.25, 0.4, 0.7),
      logs: [pick(-912.4, -910.1, -915.8), pick(-911.7, -913.2, -909.5)],
    };
  },
  solve(given) {
    const [fair, biased] = expectations(given);
    const { logEvidence, probabilities, bayesFactors } = weigh(given);
    const tiny = core.weighModels(given.logs, [1, 1]);
    return {
      fair: core.density(fair, given.heads),
      biased: core.density(biased, given.heads),
      evidence: Math.exp(logEvidence),
      bayesFactor: bayesFactors[1],
      probability: probabilities[1],
      nextIfBiased: nextIfBiased(given),
      next: nextAveraged(given),
      tiny: { logEvidence: tiny.logEvidence, probability: tiny.probabilities[1] },
    };
  },
  mistakes(given): Record<string, Mistake[]> {
    const { belief, heads, logs } = given;
    const [fair] = expectations(given);
    const maximised = core.weighModels(
      [core.logDensity(fair, heads), bestLogFit(given)],
      [1 - belief, belief],
    );
    const even = weigh({ ...given, belief: 0.5 });
    const average =
      'That uses the likelihood at the best θ. The evidence averages over all θ, the poor fits as well as the best.';
    const sum = at(logs, 0) + at(logs, 1);
    return {
      biased: [[Math.exp(bestLogFit(given)), average]],
      evidence: [
        [Math.exp(maximised.logEvidence), average],
        [2 * Math.exp(even.logEvidence), 'Weight each evidence by its model’s prior probability.'],
      ],
      probability: [
        [maximised.probabilities[1], average],
        [even.probabilities[1], 'That takes the two models to be equally likely beforehand.'],
        [even.bayesFactors[1], 'That is the Bayes factor, a ratio of evidences.'],
      ],
      next: [
        [nextIfBiased(given), 'That is the biased model’s forecast alone.'],
        [
          nextAveraged(given, Float64Array.of(1 - belief, belief)),
          'Weight the forecasts by the posterior probabilities, not the prior ones.',
        ],
      ],
      'tiny.logEvidence': [
        [core.weighModels(logs, [1, 1]).logEvidence + Math.LN2, 'You left out the prior’s ½.'],
        [sum / 2, 'That is the mean of the two logs. Take the log of the mean evidence.'],
      ],
      'tiny.probability': [
        [at(logs, 1) / sum, 'That is one log over the sum of both. Exponentiate them first.'],
      ],
    };
  },
});
