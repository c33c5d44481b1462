import { chart, core, density, figure, histogram, percent, table } from '#workbook';
import { categories } from './categories.ts';
import { daysControl } from './days.ts';
import { categoryControl } from './model.ts';
import { dollars } from './money.ts';

const vague = { mean: 0, count: 1e-9, shape: 1e-3, scale: 1e-3 };

export default figure({
  controls: { category: categoryControl('bikes'), days: daysControl },
  view({ category, days }) {
    const values = days[category];
    const normal = core.updateNormal(vague, values).predictive;
    const { average } = core.normalStatistics(values);
    const [lower, upper, most = 0] = core.sampleQuantiles(values, [0.025, 0.975, 1]);
    const range = (law: Parameters<typeof core.quantile>[0], perDollar = 1): string[] =>
      [0.025, 0.975].map((p) => dollars(core.quantile(law, p) / perDollar));
    const poisson = (perDollar: number): string[] =>
      range({ kind: 'poisson', rate: average * perDollar }, perDollar);
    return [
      chart({
        title: `${categories[category]}: a normal model gives negative takings on ${percent(core.cdf(normal, 0))} of days`,
        description:
          'A histogram of the takings under a fitted normal curve, which misses their shape and spills below zero.',
        x: { label: 'A day’s takings (dollars)' },
        y: { label: 'Density', bare: true },
        layers: [
          histogram(core.histogram(values, 20, [0, Math.max(1, most)]), {
            role: 'muted',
            label: 'All days',
          }),
          density(normal, {
            role: 'wrong',
            label: 'Normal model',
            shade: [{ lower: -Infinity, upper: 0 }],
          }),
        ],
      }),
      table({
        title: 'Where 95% of days should fall',
        columns: ['', 'From', 'To'],
        rows: [
          ['The data', dollars(lower), dollars(upper)],
          ['Normal', ...range(normal)],
          ['Poisson, counting dollars', ...poisson(1)],
          ['Poisson, counting cents', ...poisson(100)],
        ],
        highlight: [0],
      }),
    ];
  },
});
