import {
  chart,
  core,
  density,
  figure,
  histogram,
  percent,
  rule,
  seed,
  slider,
  table,
} from '#workbook';
import { course, trueTheta } from './model.ts';

export default figure({
  controls: {
    size: slider({
      label: 'Sample size n',
      value: course.data.length,
      min: 2,
      max: 300,
      log: true,
      whole: true,
    }),
    theta: trueTheta,
    seed: seed(),
  },
  async view({ size, theta, seed }, { compute }) {
    const truth = { kind: 'squareRoot', rate: theta } as const;
    const { estimates, exact, approximate } = await compute.repeatSquareRootFit(
      truth,
      size,
      5000,
      seed,
    );
    const min = Math.max(0, core.quantile(approximate, 0.0005));
    const max = Math.min(5 * theta, core.quantile(exact, 0.999));
    const row = (name: string, law: typeof exact | typeof approximate): (string | number)[] => {
      const { mean = Infinity, sd = Infinity } = core.describe(law);
      return [name, mean, sd, percent(core.upperTail(law, 1.5 * theta))];
    };
    return [
      chart({
        title: 'The estimate in 5,000 simulated studies',
        description:
          'A histogram of the estimates. It is skewed to the right like the exact law, and unlike the normal approximation.',
        x: { label: 'Estimate of θ', min, max },
        y: { label: 'Density' },
        layers: [
          histogram(core.histogram(estimates, 60, [min, max]), {
            role: 'muted',
            label: 'Simulated',
          }),
          density(exact, { role: 'exact', label: 'Exact' }),
          density(approximate, { role: 'series2', dash: 'dashed', label: 'Normal approximation' }),
          rule({ x: theta }, { role: 'muted', text: 'True θ' }),
        ],
      }),
      table({
        columns: ['Law', 'Mean', 'Sd', 'Above 1.5 θ'],
        rows: [row('Exact', exact), row('Normal', approximate)],
      }),
    ];
  },
});
