import { core, exercise, picker } from '#workbook';

function correlation(first: number, second: number, noise: number): number {
  return core.observeSum(first, second, noise, 0, 1).correlation;
}

export default exercise({
  given: { first: 1, second: 1, noise: 1 },
  vary(seed) {
    const pick = picker(seed);
    return { first: pick(1, 2, 3), second: pick(2, 3, 4), noise: pick(0.5, 1, 2) };
  },
  solve: ({ first, second, noise }) => ({ correlation: correlation(first, second, noise) }),
  mistakes: ({ first, second, noise }) => ({
    correlation: [
      [
        -correlation(first, second, noise),
        'Check the sign: inverting the matrix flips it. If one is larger, the other must be smaller.',
      ],
      [
        correlation(first, second, 1e-12),
        'That would hold if the sum were seen exactly. The noise loosens the link.',
      ],
    ],
  }),
});
