import { core, exercise, picker } from '#workbook';
import { updated } from './setting.ts';

export default exercise({
  given: { priorMean: 2, priorSd: 3, observed: 6, sd: 2 },
  vary(seed) {
    const pick = picker(seed);
    return {
      priorMean: pick(-2, 0, 1, 3),
      priorSd: pick(0.5, 3, 5),
      observed: pick(5, 8, 10),
      sd: pick(1.5, 2, 4),
    };
  },
  solve(given) {
    const { posterior, dataWeight } = updated(given);
    return { mean: posterior.mean, variance: core.describe(posterior).variance, dataWeight };
  },
  mistakes(given) {
    const { priorSd, sd } = given;
    const { posterior, expectedMean } = updated(given);
    return {
      mean: [
        [
          updated({ ...given, priorSd: sd, sd: priorSd }).posterior.mean,
          'Each value has the other’s weight. Try σ = 0: a perfect scale must give back its reading.',
        ],
        [
          updated({ ...given, priorSd: Math.sqrt(priorSd), sd: Math.sqrt(sd) }).posterior.mean,
          'You weighted with the standard deviations. The formula has their squares.',
        ],
        [
          updated({ ...given, priorSd: sd }).posterior.mean,
          'That is the plain average, which is right only when σ equals τ.',
        ],
      ],
      variance: [
        [
          core.describe(expectedMean).variance,
          'σ² + τ² is the variance of the reading before you see it. For θ it is the precisions that add.',
        ],
        [posterior.sd, 'That is the standard deviation. Square it.'],
      ],
    };
  },
});
