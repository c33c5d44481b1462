import {
  chart,
  core,
  density,
  figure,
  formatSet,
  type Interval,
  intervals,
  type Layer,
  line,
  number,
  slider,
  table,
} from '#workbook';

function onLogScale({ lower, upper }: Interval): Interval {
  return { lower: core.rescale('log', lower), upper: core.rescale('log', upper) };
}

export default figure({
  controls: {
    shape: slider({ label: 'Gamma shape', value: 7.3, min: 1.5, max: 20, step: 0.1 }),
    rate: number({ label: 'Gamma rate', value: 7.25, min: 0.001, max: 1000 }),
    mass: slider({ label: 'Probability (%)', value: 95, min: 50, max: 99, step: 1 }),
  },
  view({ shape, rate, mass }) {
    const law = { kind: 'gamma', shape, rate } as const;
    const sets = [
      {
        label: 'Shortest in θ',
        role: 'exact',
        pieces: core.highestDensity(law, mass / 100).pieces,
      },
      { label: 'Equal tails', role: 'series2', pieces: core.equalTailed(law, mass / 100).pieces },
      {
        label: 'Shortest in log θ',
        role: 'series3',
        pieces: [core.shortestWhenRescaled(law, 'log', mass / 100)],
      },
    ] as const;
    const marks = (move: (piece: Interval) => Interval): Layer[] =>
      sets.map(({ pieces, ...style }, i) => intervals(pieces.map(move), { ...style, row: 2 - i }));
    const shown = onLogScale({
      lower: core.quantile(law, 0.0002),
      upper: core.quantile(law, 0.9999),
    });
    return [
      chart({
        width: 'half',
        description: 'The density of θ, skewed to the right, with three intervals.',
        x: { label: 'Rate θ' },
        y: { label: 'Density of θ' },
        layers: [density(law, { role: 'posterior' }), ...marks((piece) => piece)],
      }),
      chart({
        width: 'half',
        description: 'The density of log θ, skewed to the left, with the same three intervals.',
        x: { label: 'log θ' },
        y: { label: 'Density of log θ' },
        layers: [
          line(core.rescaledCurve(law, 'log', shown.lower, shown.upper), {
            role: 'posterior',
            fill: false,
          }),
          ...marks(onLogScale),
        ],
      }),
      table({
        columns: ['', 'In θ', 'In log θ'],
        rows: sets.map(({ label, pieces }) => [
          label,
          formatSet(pieces),
          formatSet(pieces.map(onLogScale), 3),
        ]),
      }),
    ];
  },
});
