import { band, chart, choice, core, density, figure, type Law, line, type Range } from '#workbook';

const priors = {
  flat: { kind: 'beta', a: 1, b: 1 },
  jeffreys: { kind: 'beta', a: 0.5, b: 0.5 },
} as const;

const scales = {
  square: { label: 'θ², the chance of two successes', min: 0, max: 1, top: 4 },
  logOdds: { label: 'Log odds, log θ/(1 − θ)', min: -8, max: 8, top: 0.3 },
  angle: { label: 'Angle, arcsin √θ', min: 0, max: Math.PI / 2, top: 1.2 },
};

/** Every second tenth of the probability. */
function stripes(law: Law): Range[] {
  return [1, 3, 5, 7, 9].map((tenth) => ({
    lower: core.quantile(law, tenth / 10),
    upper: core.quantile(law, (tenth + 1) / 10),
  }));
}

export default figure({
  controls: {
    prior: choice({
      label: 'Prior for θ',
      value: 'flat',
      options: { flat: 'Flat', jeffreys: 'Jeffreys' },
    }),
    scale: choice({
      label: 'Seen as',
      value: 'square',
      options: { square: 'θ²', logOdds: 'Log odds', angle: 'Angle' },
    }),
  },
  view({ prior, scale }) {
    const law = priors[prior];
    const { top, ...axis } = scales[scale];
    const moved = (theta: number): number => Math.min(axis.max, core.rescale(scale, theta));
    const areas = stripes(law).map(({ lower, upper }) => {
      const { x, y } = core.rescaledCurve(law, scale, moved(lower), moved(upper));
      return band({ x, upper: y }, { role: 'prior' });
    });
    return [
      chart({
        width: 'half',
        description: 'The prior density of θ, cut into ten stripes of equal probability.',
        x: { label: 'Chance of success θ', min: 0, max: 1 },
        y: { label: 'Density', min: 0, max: 4 },
        layers: [density(law, { role: 'prior', shade: stripes(law) })],
      }),
      chart({
        width: 'half',
        description: 'The same ten stripes on the new scale. Those that are squeezed grow taller.',
        x: axis,
        y: { label: 'Density', min: 0, max: top },
        layers: [
          ...areas,
          line(core.rescaledCurve(law, scale, axis.min, axis.max), { role: 'prior' }),
        ],
      }),
    ];
  },
});
