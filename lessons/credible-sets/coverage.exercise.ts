import { core, exercise, picker } from '#workbook';

const prior = { kind: 'normal', mean: 0, sd: 1 } as const;
const recipe = { standardError: 1, mass: 0.95, uses: 1 };

export default exercise({
  given: { truth: 3 },
  vary: (seed) => ({ truth: picker(seed)(1, 1.5, 2, 2.5, 3.5, 4) }),
  solve({ truth }) {
    const at = (mean: number): number =>
      core.repeatExperiment({ ...recipe, prior }, { mean, sd: 0 }, 1, 1).coverage;
    return { far: at(truth), centre: at(prior.mean) };
  },
  mistakes: () => ({
    far: [
      [recipe.mass, 'That is the coverage averaged over the prior. Here θ stays at one value.'],
    ],
  }),
});
