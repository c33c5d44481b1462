import { chart, core, density, figure, histogram, seed, slider } from '#workbook';

export default figure({
  controls: {
    shape: slider({ label: 'Shape a', value: 4, min: 2.1, max: 20, step: 0.1 }),
    scale: slider({ label: 'Rate c', value: 2, min: 0.1, max: 50, log: true }),
    seed: seed(),
  },
  view({ shape, scale, seed }) {
    const precision = { kind: 'gamma', shape, rate: scale } as const;
    const variance = { kind: 'inverseGamma', shape, scale } as const;
    const draws = core.draw(precision, 10_000, seed);
    const [left, right] = [core.quantile(precision, 0.998), core.quantile(variance, 0.99)];
    const simulated = { role: 'muted', label: 'Simulated' } as const;
    return [
      chart({
        title: '10,000 precisions',
        description: 'A histogram of gamma draws under the gamma density.',
        width: 'half',
        x: { label: 'Precision λ', min: 0, max: left },
        y: { label: 'Density' },
        layers: [
          histogram(core.histogram(draws, 40, [0, left]), simulated),
          density(precision, { role: 'prior', label: 'Gamma' }),
        ],
      }),
      chart({
        title: 'One over each',
        description:
          'The reciprocals follow the inverse gamma density. Without the Jacobian the curve lies too far right.',
        width: 'half',
        x: { label: 'Variance σ²', min: 0, max: right },
        y: { label: 'Density' },
        layers: [
          histogram(
            core.histogram(
              draws.map((one) => 1 / one),
              40,
              [0, right],
            ),
            { role: 'muted' },
          ),
          density(variance, { role: 'prior', label: 'Inverse gamma' }),
          density(
            { ...variance, shape: shape - 2 },
            { role: 'wrong', label: 'No Jacobian', fit: false },
          ),
        ],
      }),
    ];
  },
});
