import {
  chart,
  choice,
  core,
  csvButton,
  figure,
  histogram,
  type Mark,
  type Numbers,
  percent,
  table,
} from '#workbook';
import { categoryKeys, type Days, streamKeys, streams } from './categories.ts';
import { daysControl, kinds, split } from './days.ts';
import { dollars, MoneyAxis, shareAxis } from './money.ts';

async function toCsv(days: Days): Promise<string> {
  const { writeCsv } = await import('#site/tables/csv.ts');
  const keys = [...categoryKeys, 'sale'] as const;
  return writeCsv(
    [...keys],
    Array.from(days.sale, (_, day) => keys.map((key) => days[key][day])),
  );
}

function largest(values: Numbers): number {
  return core.sampleQuantiles(values, [1])[0] ?? 0;
}

export default figure({
  controls: {
    scale: choice({
      label: 'Axis',
      value: 'powers',
      options: { powers: 'Powers of ten', plain: 'Plain dollars' },
    }),
    days: daysControl,
  },
  view({ scale, days }) {
    const takings = split(days);
    const money = new MoneyAxis([
      ...Object.values(takings.ordinary),
      ...Object.values(takings.sale),
    ]);
    const charts = streamKeys.map((stream) => {
      const most = Math.max(1, ...kinds.map(({ key }) => largest(takings[key][stream])));
      const layers = kinds.flatMap(({ key, label, role }, i): Mark[] =>
        scale === 'powers'
          ? money.histogram(takings[key][stream], { role, label, slot: [i, 2] })
          : [histogram(core.histogram(takings[key][stream], 20, [0, most]), { role, label })],
      );
      return chart({
        title: streams[stream],
        description: `Histograms of daily takings for ${streams[stream].toLowerCase()}, on ordinary days and on sale days.`,
        width: 'half',
        height: 'short',
        x: scale === 'powers' ? money.axis : { label: 'A day’s takings (dollars)', min: 0 },
        y: scale === 'powers' ? shareAxis : { label: 'Density', bare: true },
        layers,
      });
    });
    const summaries = kinds.map(({ key, label }) =>
      table({
        title: `${label}: ${takings[key].total.length}`,
        width: 'half',
        columns: ['', 'At $0', 'Median', 'Average'],
        rows: streamKeys.map((stream) => {
          const values = takings[key][stream];
          return [
            streams[stream],
            percent(core.shareByMagnitude(values, [], 1).zero, 2),
            dollars(core.sampleQuantiles(values, [0.5])[0]),
            dollars(core.normalStatistics(values).average),
          ];
        }),
      }),
    );
    return [
      ...charts,
      ...summaries,
      csvButton('Save the days as CSV', 'motorcycle-days', () => toCsv(days)),
    ];
  },
});
