import { at, core, exercise, picker } from '#workbook';

// With no correlation and nothing moving along θ₂, this is a standard normal in one dimension.
const target = { kind: 'correlated', correlation: 0 } as const;

export default exercise({
  given: { position: 1, momentum: 1, stepSize: 0.8 },
  vary(seed) {
    const pick = picker(seed);
    return {
      position: pick(0.5, 1, 1.5),
      momentum: pick(1.2, 1.5, 2),
      stepSize: pick(0.4, 0.6, 0.9),
    };
  },
  solve({ position, momentum, stepSize }) {
    const path = core.leapfrogPath(target, [position, 0], [momentum, 0], stepSize, 1);
    return {
      position: path.positions[0]?.[1],
      error: at(path.energy, 1) - at(path.energy, 0),
      acceptance: at(path.acceptance, 1),
    };
  },
  mistakes({ position, momentum, stepSize }) {
    const kicked = (kick: number): number => position + stepSize * (momentum - kick * position);
    const { potential } = core.leapfrogPath(target, [position, 0], [momentum, 0], stepSize, 1);
    return {
      position: [
        [kicked(0), 'Update the momentum by half a step before you move.'],
        [kicked(stepSize), 'The first update of the momentum is only half a step.'],
        [
          kicked(-stepSize / 2),
          'The force is the gradient of log h, which is −θ. It pulls towards the mode.',
        ],
      ],
      acceptance: [
        [
          Math.exp(at(potential, 0) - at(potential, 1)),
          'That is the ratio of densities alone. The puck has slowed down, and its kinetic energy counts too.',
        ],
      ],
    };
  },
});
