import { type Answers, core, exercise, type Mistake, picker } from '#workbook';
import { type Setting, updated } from './setting.ts';

function results(given: Setting, count: number): Answers {
  const { posterior, dataWeight, conflict } = updated(given, count);
  const { variance, sd } = core.describe(posterior);
  const [interval] = core.equalTailed(posterior, 0.95).pieces;
  return { mean: posterior.mean, variance, sd, dataWeight, conflict, ...interval };
}

function varianceSlips(given: Setting, count: number): Mistake[] {
  const { posterior, likelihood, expectedMean } = updated(given, count);
  return [
    [posterior.sd, 'That is the standard deviation, which plotting routines take. Square it.'],
    [
      core.describe(likelihood).variance,
      'That is σ²/n, from the data alone. The prior adds precision too.',
    ],
    [
      core.describe(expectedMean).variance,
      'You added the variances. It is the precisions that add.',
    ],
  ];
}

export default exercise({
  given: { priorMean: 2, priorSd: 1, observed: 6, sd: 1 },
  vary(seed) {
    const pick = picker(seed);
    return {
      priorMean: pick(-1, 0, 3),
      priorSd: pick(0.5, 1.5, 2),
      observed: pick(4, 5, 7.5),
      sd: pick(1, 3, 4),
    };
  },
  solve: (given) => ({ n1: results(given, 1), n10: results(given, 10) }),
  mistakes(given) {
    const one = updated(given).posterior;
    const forgotten = 'That is the answer for one reading. A mean of ten has variance σ²/10.';
    return {
      'n1.variance': varianceSlips(given, 1),
      'n10.mean': [
        [one.mean, forgotten],
        [given.observed, 'That is the sample mean. The prior still has some weight.'],
        [
          updated(given, 100).posterior.mean,
          'You divided σ by n. It is the variance that is divided by n.',
        ],
      ],
      'n10.variance': [[core.describe(one).variance, forgotten], ...varianceSlips(given, 10)],
    };
  },
});
