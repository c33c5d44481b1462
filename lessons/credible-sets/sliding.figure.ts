import {
  type CredibleSet,
  chart,
  core,
  density,
  figure,
  formatSet,
  line,
  points,
  rule,
  slider,
  stats,
  wholeNumbers,
} from '#workbook';

export default figure({
  controls: {
    share: slider({ label: 'Share below (%)', value: 50, min: 0, max: 90, step: 1 }),
    mass: slider({ label: 'Probability (%)', value: 80, min: 50, max: 99, step: 1 }),
    shape: slider({ label: 'Gamma shape (rate 1)', value: 3, min: 1, max: 20, step: 0.1 }),
  },
  view({ share, mass, shape }) {
    const law = { kind: 'gamma', shape, rate: 1 } as const;
    const leaving = (below: number): CredibleSet =>
      core.intervalAbove(law, mass / 100, (below / 100) * (1 - mass / 100));
    const { pieces, length } = leaving(share);
    const ends = pieces.flatMap(({ lower, upper }) => [lower, upper]);
    const heights = ends.map((end) => core.density(law, end));
    const shares = wholeNumbers(0, 90);
    const shortest = core.highestDensity(law, mass / 100).length;
    return [
      chart({
        title: 'One interval',
        width: 'half',
        description: `A skewed density, shaded from ${formatSet(pieces)}, with a dot at each end.`,
        x: { label: 'θ' },
        y: { label: 'Density' },
        layers: [
          density(law, { role: 'posterior', shade: pieces }),
          line({ x: ends, y: heights }, { role: 'exact' }),
          points({ x: ends, y: heights }, { role: 'exact' }),
        ],
      }),
      chart({
        title: 'The length of every such interval',
        width: 'half',
        description:
          'Length against the share left out below. It is least well before equal tails.',
        x: { label: 'Share left out below (%)', min: 0, max: 90 },
        y: { label: 'Length' },
        layers: [
          rule({ x: 50 }, { role: 'muted', text: 'equal tails', width: 1 }),
          line({ x: shares, y: shares.map((one) => leaving(one).length) }, { role: 'posterior' }),
          points({ x: [share], y: [length] }, { role: 'exact', size: 4.5 }),
        ],
      }),
      stats(
        ['Density at the lower end', heights[0]],
        ['At the upper end', heights[1]],
        ['Length', length],
        ['Shortest possible', shortest],
      ),
    ];
  },
});
