import { core, exercise } from '#workbook';

function coverage(uses: number): number {
  return core.repeatExperiment({ standardError: 1, mass: 0.95, uses }, { mean: 0, sd: 0 }, 1, 1)
    .coverage;
}

export default exercise({
  given: {},
  solve: () => ({ coverage: coverage(2) }),
  mistakes: () => ({
    coverage: [
      [coverage(1), 'That is what the interval claims. It is too short for that.'],
      [coverage(4), 'It is the variance that halves, so the interval shrinks by √2 and not by 2.'],
    ],
  }),
});
