import {
  at,
  chart,
  core,
  density,
  figure,
  format,
  note,
  percent,
  player,
  points,
  seed,
  segments,
  series,
  stats,
  wholeNumbers,
} from '#workbook';
import { alphaControl, baseControls, urn } from './model.ts';

const most = 200;

export default figure({
  controls: {
    drawn: player({ label: 'Draws', value: 30, min: 1, max: most, perSecond: 5 }),
    alpha: alphaControl(3),
    seed: seed(7),
    ...baseControls,
  },
  view({ drawn, alpha, seed, ...shapes }) {
    const now = urn(alpha, drawn, shapes);
    const { values, clusters, atoms, sizes } = core.drawUrn(now, seed, 0);
    const latest = at(clusters, drawn - 1);
    const size = at(sizes, latest);
    const seen = new Float64Array(atoms.length);
    const heights = clusters.map((cluster) => {
      seen[cluster] = at(seen, cluster) + 1;
      return at(seen, cluster);
    });
    const { growth } = core.clusterLaw(urn(alpha, drawn + 1));
    const value = { label: 'Value', min: 0, max: 1 };
    const coloured = (colour: number): number[] =>
      [...values.keys()].filter((i) => at(clusters, i) % 6 === colour);
    return [
      chart({
        title: 'Each draw, stacked on its value',
        description: 'Stacks of equal draws. A few early values grow tall, and many stay short.',
        x: value,
        y: { label: 'Copies', whole: true, min: 0, max: 10 * Math.ceil(Math.max(...sizes) / 9) },
        layers: [
          segments(
            { x: atoms, xEnd: atoms, y: atoms.map(() => 0), yEnd: sizes },
            { role: 'muted', width: 1 },
          ),
          points(
            { x: [at(values, drawn - 1)], y: [size] },
            { role: 'exact', label: 'Latest draw', size: 9, hollow: true },
          ),
          ...wholeNumbers(1, 6).map((colour) => {
            const own = coloured(colour - 1);
            return points(
              { x: own.map((i) => at(values, i)), y: own.map((i) => at(heights, i)) },
              { role: series(colour - 1), size: 5 },
            );
          }),
        ],
      }),
      note(
        size === 1
          ? `Draw ${drawn} is fresh from the base distribution.`
          : `Draw ${drawn} is a copy, and makes ${size} of its kind.`,
      ),
      stats(
        ['Distinct values', atoms.length],
        ['Expected', format(at(growth, drawn - 1), 3)],
        ['Next is fresh', percent(at(growth, drawn) - at(growth, drawn - 1))],
      ),
      chart({
        title: 'Where fresh values come from',
        description: 'The density of the base distribution.',
        height: 'short',
        x: value,
        y: { label: 'Density' },
        layers: [density(now.base, { role: 'prior', fill: true })],
      }),
    ];
  },
});
