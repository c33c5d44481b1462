import {
  chart,
  choice,
  core,
  density,
  figure,
  format,
  formatSet,
  handle,
  intervals,
  type Law,
  percent,
  slider,
  table,
} from '#workbook';

const shapes = {
  skewed: (shape: number): Law => ({ kind: 'gamma', shape, rate: 1 }),
  normal: (): Law => ({ kind: 'normal', mean: 0, sd: 1 }),
  edge: (): Law => ({ kind: 'beta', a: 1, b: 11 }),
  peaks: (): Law => ({
    kind: 'mixture',
    weights: [3, 1],
    components: [
      { kind: 'beta', a: 23, b: 7 },
      { kind: 'beta', a: 8, b: 22 },
    ],
  }),
  valley: (): Law => ({ kind: 'beta', a: 0.5, b: 0.5 }),
  count: (shape: number): Law => ({ kind: 'poisson', rate: shape }),
};

export default figure({
  controls: {
    kind: choice({
      label: 'Distribution',
      value: 'skewed',
      options: {
        skewed: 'Skewed (gamma)',
        normal: 'Symmetric (normal)',
        edge: 'Highest at an edge',
        peaks: 'Two peaks',
        valley: 'U-shaped',
        count: 'Discrete (Poisson)',
      },
    }),
    mass: slider({ label: 'Probability (%)', value: 80, min: 1, max: 99.9, step: 0.1 }),
    shape: slider({ label: 'Shape', value: 2.5, min: 0.5, max: 20, step: 0.1 }),
  },
  adjust: ({ kind }) => ({
    shape: {
      hidden: kind !== 'skewed' && kind !== 'count',
      label: kind === 'count' ? 'Mean' : 'Shape (rate 1)',
    },
  }),
  view({ kind, mass, shape }, { set }) {
    const law = shapes[kind](shape);
    const highest = core.highestDensity(law, mass / 100);
    const central = core.equalTailed(law, mass / 100);
    const discrete = kind === 'count';
    return [
      chart({
        description: `A density cut by a horizontal line. It is above the line for ${formatSet(highest.pieces)}.`,
        x: { label: discrete ? 'Count' : 'θ', whole: discrete },
        y: { label: discrete ? 'Probability' : 'Density' },
        layers: [
          density(law, { role: 'posterior', shade: highest.pieces }),
          intervals(highest.pieces, { role: 'exact', label: 'Highest density', row: 1 }),
          intervals(central.pieces, { role: 'series2', label: 'Equal tails' }),
          handle(
            { y: highest.height ?? 0 },
            {
              role: 'exact',
              text: `height ${format(highest.height, 3)}`,
              onDrag: ({ y }) => set({ mass: 100 * core.setAboveHeight(law, Math.max(0, y)).mass }),
            },
          ),
        ],
      }),
      table({
        columns: ['', 'Set', discrete ? 'Values' : 'Length', 'Probability'],
        rows: [
          ['Highest density', formatSet(highest.pieces, 3), highest.length, percent(highest.mass)],
          ['Equal tails', formatSet(central.pieces, 3), central.length, percent(central.mass)],
        ],
        digits: 3,
      }),
    ];
  },
});
