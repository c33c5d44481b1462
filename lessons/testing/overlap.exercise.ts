import { core, exercise, type Normal, picker } from '#workbook';

function normal(mean: number, sd: number): Normal {
  return { kind: 'normal', mean, sd };
}

export default exercise({
  given: { meanA: 0.1, sdA: 1, meanB: 0, sdB: 1 },
  vary(seed) {
    const pick = picker(seed);
    return {
      meanA: pick(3, 4, 5),
      sdA: pick(1, 2, 3),
      meanB: pick(1, 2, 2.5),
      sdB: pick(1.5, 2, 4),
    };
  },
  solve: ({ meanA, sdA, meanB, sdB }) => ({
    better: core.upperTail(core.normalDifference(normal(meanA, sdA), normal(meanB, sdB)), 0),
  }),
  mistakes: ({ meanA, sdA, meanB, sdB }) => ({
    better: [
      [
        core.upperTail(normal(meanA, sdA), meanB),
        'That treats B as known. Its variance counts too.',
      ],
      [
        core.upperTail(normal(meanA, sdA + sdB), meanB),
        'Add the variances, not the standard deviations.',
      ],
      [
        core.cdf(core.normalDifference(normal(meanA, sdA), normal(meanB, sdB)), 0),
        'That is the chance that B is larger.',
      ],
    ],
  }),
});
