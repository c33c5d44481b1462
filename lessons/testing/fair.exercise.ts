import { core, exercise, picker } from '#workbook';
import { afterSuccesses, coinPredictions } from '../shared/coin.ts';
import { weigh } from './model.ts';

export default exercise({
  given: { heads: 60, tosses: 100, nullPrior: 0.5 },
  vary(seed) {
    const pick = picker(seed);
    return {
      heads: pick(16, 18, 19, 21),
      tosses: pick(24, 26, 30),
      nullPrior: pick(0.25, 0.5, 0.8),
    };
  },
  solve({ heads, tosses, nullPrior }) {
    const laws = coinPredictions(tosses, 1);
    const [fair, unknown] = laws;
    const { bayesFactor, nullProbability } = weigh(laws, heads, nullPrior);
    return {
      null: core.density(fair, heads),
      alternative: core.density(unknown, heads),
      factor: bayesFactor,
      probability: nullProbability,
      pValue: core.cdf(fair, tosses - heads) + core.upperTail(fair, heads - 1),
      biased: core.upperTail(afterSuccesses(heads, tosses), 0.5),
    };
  },
  mistakes({ heads, tosses, nullPrior }) {
    const [fair, unknown] = coinPredictions(tosses, 1);
    const reversed = weigh([unknown, fair], heads, 1 - nullPrior);
    const fitted = weigh(
      [fair, { kind: 'binomial', trials: tosses, p: heads / tosses }],
      heads,
      nullPrior,
    );
    const bestFit =
      'That uses the θ that fits best. The evidence averages the likelihood over the prior.';
    return {
      factor: [
        [reversed.bayesFactor, 'That is B₀₁. Put the evidence for H₁ on top.'],
        [fitted.bayesFactor, bestFit],
      ],
      probability: [
        [reversed.nullProbability, 'That is the probability of H₁.'],
        [fitted.nullProbability, bestFit],
        [
          weigh([fair, unknown], heads, 0.5).nullProbability,
          'That takes the prior odds to be even.',
        ],
      ],
    };
  },
});
