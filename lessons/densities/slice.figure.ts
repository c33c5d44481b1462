import {
  chart,
  choice,
  core,
  figure,
  format,
  handle,
  heat,
  line,
  points,
  slider,
  stats,
} from '#workbook';
import { cached } from '../shared/cached.ts';

const axes = {
  x: { label: 'Neighbour’s time x (hours)', min: 0, max: 1 },
  y: { label: 'Your time y (hours)', min: 0, max: 1 },
};

/** The same array while the exponent stays, so that a drag reuses the painted surface. */
const surface = cached((power: number) => core.wedgeSurface(power));

export default figure({
  controls: {
    held: choice({
      label: 'You learn',
      value: 'y',
      options: { y: 'Your time y', x: 'Their time x' },
    }),
    cut: slider({
      label: 'Slice at',
      value: 0.4,
      min: 0.02,
      max: 0.98,
      step: 0.01,
      limits: [0, 1],
    }),
    power: slider({ label: 'Exponent k', value: 1, min: 0, max: 6, step: 0.1, limits: [0, 20] }),
  },
  view({ held, cut, power }, { set }) {
    const free = held === 'x' ? 'y' : 'x';
    const { joint, conditional, marginal, area } = core.wedgeSlice(power, held === 'x', cut, 1);
    const z = surface(power);
    const ticks = z.map((_, i) => i / (z.length - 1));
    const where = `${held} = ${format(cut)}`;
    return [
      chart({
        title: 'The joint density, from above',
        description:
          'A triangle above the diagonal, shaded more strongly where the density is higher, with a line across it.',
        width: 'half',
        ...axes,
        layers: [
          heat({ x: ticks, y: ticks, z }, { role: 'series5', label: 'Stronger colour is higher' }),
          handle(
            { [held]: cut },
            { role: 'data', text: where, onDrag: (to) => set({ cut: to[held] }) },
          ),
        ],
      }),
      chart({
        title: `The slice at ${where}, from the side`,
        description: 'The joint density along the slice, and the same shape rescaled to area 1.',
        width: 'half',
        x: axes[free],
        y: { label: 'Density', min: 0 },
        layers: [
          line(joint, { role: 'data', label: 'Slice', dash: 'dashed', fill: true }),
          line(conditional, {
            role: 'posterior',
            label: `Conditional f(${free} | ${held})`,
            fill: true,
          }),
        ],
      }),
      chart({
        title: `The areas of all the slices: the marginal density of ${held}`,
        description: 'The marginal density, with a dot at the slice that is shown.',
        height: 'short',
        x: axes[held],
        y: { label: 'Density', min: 0 },
        layers: [
          line(marginal, { role: 'predictive', label: 'Marginal', fill: true }),
          points({ x: [cut], y: [area] }, { role: 'data', label: 'This slice', size: 5 }),
        ],
      }),
      stats(
        ['Area of the slice', area, 'predictive'],
        ['Stretched by', `× ${format(1 / area)}`, 'posterior'],
      ),
    ];
  },
});
