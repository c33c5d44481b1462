import {
  chart,
  core,
  density,
  figure,
  format,
  handle,
  line,
  type Range,
  rule,
  slider,
} from '#workbook';
import { modelControls, modelOf, modelPresets, planeOf, within } from './model.ts';

const place = { min: 0, max: 100, step: 0.5 };

function percentOf({ lower, upper }: Range, value: number): number {
  return (100 * (value - lower)) / (upper - lower);
}

export default figure({
  controls: {
    across: slider({ label: 'Across (%)', value: 75, ...place }),
    up: slider({ label: 'Up (%)', value: 65, ...place }),
    ...modelControls,
  },
  presets: modelPresets,
  async view(values, { set, compute }) {
    const model = modelOf(values);
    const plane = await planeOf(model, compute);
    const [mean, variance] = [
      within(plane.mean, values.across / 100),
      within(plane.variance, values.up / 100),
    ];
    const slices = [
      {
        axis: plane.x,
        law: core.meanConditional(model, variance),
        role: 'series2',
        title: `μ, given σ² = ${format(variance, 3)}`,
      },
      {
        axis: plane.y,
        law: core.varianceConditional(model, mean),
        role: 'series3',
        title: `σ², given μ = ${format(mean, 3)}`,
      },
    ] as const;
    return [
      chart({
        title: 'The joint posterior, and two slices through it',
        description:
          'Rounded contours that reach furthest upwards, with a horizontal and a vertical line through a movable point.',
        x: plane.x,
        y: plane.y,
        layers: [
          ...plane.contours,
          rule({ y: variance }, { role: 'series2' }),
          rule({ x: mean }, { role: 'series3' }),
          handle(
            { x: mean, y: variance },
            {
              role: 'data',
              text: 'Point',
              onDrag: ({ x, y }) =>
                set({ across: percentOf(plane.mean, x), up: percentOf(plane.variance, y) }),
            },
          ),
        ],
      }),
      ...slices.map(({ axis, law, role, title }, j) =>
        chart({
          title,
          description: `The full conditional of ${title}, beside its marginal posterior.`,
          width: 'half',
          height: 'short',
          x: axis,
          y: { label: 'Density', min: 0 },
          layers: [
            line(plane.exact.densities[j] ?? { x: [], y: [] }, {
              role: 'muted',
              width: 1.5,
              label: 'Marginal',
            }),
            density(law, { role, fill: true, label: 'Full conditional' }),
          ],
        }),
      ),
    ];
  },
});
