import { type Answers, core, exercise, type Mistake, picker } from '#workbook';

function cut(holdX: boolean, at: number, limit: number): Answers {
  const { area, below, belowOverall } = core.wedgeSlice(1, holdX, at, limit);
  return { marginal: area, below, overall: belowOverall };
}

function slips(held: 'x' | 'y', at: number, limit: number): Record<string, Mistake[]> {
  const { area, below, belowOverall } = core.wedgeSlice(1, held === 'x', at, limit);
  const crossing = core.wedgeSlice(1, held !== 'x', at, limit).area;
  return {
    [`${held}.marginal`]: [
      [
        area + crossing,
        'That integrates from 0 to 1. The density is zero outside the triangle, so one limit is the value that you hold.',
      ],
      [crossing, 'That is the other variable’s marginal density. Check which way the slice runs.'],
    ],
    [`${held}.below`]: [
      [below * area, 'That is an area under the slice itself. Divide by the whole slice’s area.'],
      [belowOverall, 'That is the chance before you learn anything. Use the conditional density.'],
    ],
  };
}

export default exercise({
  given: { y: 0.6, xLimit: 0.3, x: 0.2, yLimit: 0.5 },
  vary(seed) {
    const pick = picker(seed);
    return {
      y: pick(0.7, 0.8, 0.9),
      xLimit: pick(0.1, 0.25, 0.5),
      x: pick(0.1, 0.3, 0.4),
      yLimit: pick(0.6, 0.75, 0.9),
    };
  },
  solve: ({ y, xLimit, x, yLimit }) => ({
    corner: core.wedgeDensity(1, 1, 1),
    y: cut(false, y, xLimit),
    x: cut(true, x, yLimit),
  }),
  mistakes: ({ y, xLimit, x, yLimit }) => ({ ...slips('y', y, xLimit), ...slips('x', x, yLimit) }),
});
