import { chart, core, density, figure, format, handle, percent, slider, table } from '#workbook';
import { daysControl, kinds, split } from './days.ts';
import { categoryControl, draws, hurdlePrior, priorControls } from './model.ts';
import { dollars, MoneyAxis, shareAxis } from './money.ts';

export default figure({
  controls: {
    category: categoryControl('bikes'),
    threshold: slider({
      label: 'Threshold ($)',
      value: 1000,
      min: 10,
      max: 50_000,
      log: true,
      limits: [0, 1e12],
    }),
    days: daysControl,
    ...priorControls,
  },
  async view({ category, threshold, days, guesses, weight }, { set, compute }) {
    const takings = split(days);
    const prior = hurdlePrior(category, { guesses, weight });
    const fits = await Promise.all(
      kinds.map(async (kind) => {
        const values = takings[kind.key][category];
        const fit = core.updateHurdle(prior, values);
        return {
          ...kind,
          ...fit,
          values,
          next: await compute.drawHurdleTotal([fit.posterior], 5 * draws, 1, 0),
        };
      }),
    );
    const money = new MoneyAxis([days.merchandise, days.bikes, days.repairs]);
    const ends = fits.flatMap(({ typical }) => [0.01, 0.99].map((p) => core.quantile(typical, p)));
    const row = (name: string, cell: (fit: (typeof fits)[number]) => string): string[] => [
      name,
      ...fits.map(cell),
    ];
    return [
      chart({
        title: 'Part 1: any takings?',
        description: 'The flat prior and the two posteriors of the chance of any takings.',
        width: 'half',
        height: 'short',
        x: { label: 'Chance p', min: 0, max: 1 },
        y: { label: 'Density' },
        layers: [
          density(prior.chance, { role: 'prior', label: 'Prior' }),
          ...fits.map(({ posterior, role, label }) =>
            density(posterior.chance, { role, label, fill: true }),
          ),
        ],
      }),
      chart({
        title: 'Part 2: how much, if any?',
        description: 'The wide prior and the two posteriors of the median of the positive takings.',
        width: 'half',
        height: 'short',
        x: {
          label: 'Median takings (dollars)',
          min: 0.8 * Math.min(...ends),
          max: 1.15 * Math.max(...ends),
        },
        y: { label: 'Density', bare: true },
        layers: [
          density(core.updateHurdle(prior, []).typical, {
            role: 'prior',
            label: 'Prior',
            fit: false,
          }),
          ...fits.map(({ typical, role, label }) => density(typical, { role, label, fill: true })),
        ],
      }),
      chart({
        title: 'Together: predictions over the data',
        description:
          'For each kind of day, a spike at zero and a hump, which follow the histogram of the data.',
        x: money.axis,
        y: shareAxis,
        layers: [
          ...fits.flatMap(({ values, role, label }, i) =>
            money.histogram(values, { role, label, opacity: 0.35, slot: [i, 2] }),
          ),
          ...fits.flatMap(({ next, role, label }, i) =>
            money.outline(next, { role, label, slot: [i, 2] }),
          ),
          handle(
            { x: money.place(threshold) },
            {
              role: 'data',
              width: 1,
              text: dollars(threshold),
              onDrag: ({ x }) => set({ threshold: money.amount(x) }),
            },
          ),
        ],
      }),
      table({
        columns: ['', 'Ordinary', 'Sale'],
        rows: [
          row(
            'Days with takings',
            ({ positives, values }) => `${format(positives)} of ${format(values.length)}`,
          ),
          row('Chance of any', ({ nextChance }) => percent(nextChance)),
          row(`If any, over ${dollars(threshold)}`, ({ nextAmount }) =>
            percent(core.upperTail(nextAmount, threshold)),
          ),
          row(`Chance of over ${dollars(threshold)}`, ({ posterior }) =>
            percent(core.hurdleExceedance(posterior, threshold)),
          ),
        ],
        highlight: [3],
      }),
    ];
  },
});
