import { chart, core, figure, percent, seed, table } from '#workbook';
import { categories } from './categories.ts';
import { daysControl, kinds, split } from './days.ts';
import { beliefs, draws, priorControls, thresholds } from './model.ts';
import { chance, dollars, MoneyAxis, shareAxis } from './money.ts';

const names = Object.values(categories);

export default figure({
  controls: { days: daysControl, seed: seed(), ...priorControls },
  async view({ days, seed, guesses, weight }, { compute }) {
    const takings = split(days);
    const money = new MoneyAxis([takings.ordinary.total, takings.sale.total, [10]]);
    const before = await compute.drawHurdleTotal(beliefs({ guesses, weight }), draws, seed, 2);
    const fits = await Promise.all(
      kinds.map(async (kind, stream) => {
        const parts = beliefs({ guesses, weight }, takings[kind.key]);
        return {
          ...kind,
          parts,
          totals: await compute.drawHurdleTotal(parts, draws, seed, stream),
        };
      }),
    );
    const charts = fits.map(({ key, label, totals }) =>
      chart({
        title: `${label}: total takings`,
        description:
          'The wide prior predictive and the posterior predictive of a day’s total, over a histogram of the totals that were seen.',
        width: 'half',
        x: money.axis,
        y: shareAxis,
        layers: [
          ...money.histogram(takings[key].total, { role: 'muted', label: 'Seen', opacity: 0.35 }),
          ...money.outline(before, { role: 'prior', label: 'Prior' }),
          ...money.outline(totals, { role: 'predictive', label: 'Posterior' }),
        ],
      }),
    );
    const tables = fits.map(({ key, label, parts, totals }) =>
      table({
        title: `${label}: the chance of taking more than`,
        width: 'half',
        columns: ['', ...thresholds.map((x) => dollars(x))],
        rows: [
          ...parts.map((part, i) => [
            names[i],
            ...thresholds.map((x) => percent(core.hurdleExceedance(part, x))),
          ]),
          ['Total', ...thresholds.map((x) => chance(core.proportionAbove(totals, [x])))],
          [
            'Total, as seen',
            ...thresholds.map((x) => percent(core.proportionAbove(takings[key].total, [x]).value)),
          ],
        ],
        highlight: [parts.length],
      }),
    );
    return [...charts, ...tables];
  },
});
