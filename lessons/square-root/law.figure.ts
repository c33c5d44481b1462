import {
  chart,
  core,
  density,
  figure,
  histogram,
  type Law,
  type Panel,
  percent,
  rule,
  seed,
  stats,
} from '#workbook';
import { trueTheta } from './model.ts';

const count = 10_000;

function compare(title: string, name: string, draws: Float64Array, law: Law, max: number): Panel {
  const { mean = 0, median } = core.describe(law);
  const bins = core.histogram(draws, 50, [0, max]);
  return chart({
    title,
    description: `A histogram of simulated values of ${name}, which follows the exact density. The median lies left of the mean.`,
    width: 'half',
    x: { label: name, min: 0, max },
    y: { label: 'Density', max: 1.15 * Math.max(...bins.density) },
    layers: [
      histogram(bins, { role: 'muted', label: 'Simulated' }),
      density(law, { role: 'exact', label: 'Formula' }),
      rule({ x: median }, { role: 'series1', label: 'Median' }),
      rule({ x: mean }, { role: 'series2', dash: 'dashed', label: 'Mean' }),
    ],
  });
}

export default figure({
  controls: { theta: trueTheta, seed: seed() },
  view({ theta, seed }) {
    const law = { kind: 'squareRoot', rate: theta } as const;
    const root = { kind: 'exponential', rate: theta } as const;
    const draws = core.draw(law, count, seed);
    const { mean = 0, median } = core.describe(law);
    return [
      compare('10,000 simulated values', 'y', draws, law, core.quantile(law, 0.93)),
      compare('Their square roots', '√y', draws.map(Math.sqrt), root, core.quantile(root, 0.99)),
      stats(
        ['Mean of y', mean],
        ['Simulated mean', core.runningMean(draws).at(-1)],
        ['Median of y', median],
        ['Simulated median', core.sampleQuantiles(draws, [0.5])[0]],
        ['Below the mean', percent(core.cdf(law, mean))],
      ),
    ];
  },
});
