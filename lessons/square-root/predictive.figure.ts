import {
  chart,
  core,
  figure,
  type Law,
  line,
  logSpaced,
  type Mark,
  points,
  type Role,
  table,
} from '#workbook';
import { dataControl, gamma, observe, priorControls } from './model.ts';

const levels = [0.1, 0.5, 0.9, 0.99];
const tails = logSpaced({ min: 0.001, max: 0.95 });

function quantiles(law: Law, probabilities: number[]): number[] {
  return probabilities.map((p) => core.quantile(law, p));
}

function tail(law: Law, role: Role, label: string, dash: 'solid' | 'dashed'): Mark {
  const x = quantiles(
    law,
    tails.map((chance) => 1 - chance),
  );
  return line({ x, y: tails }, { role, label, dash });
}

export default figure({
  controls: { ...priorControls, data: dataControl },
  view({ shape, rate, data }) {
    const prior = gamma(shape, rate);
    const { posterior, predictive } = observe(prior, data);
    const plugIn = { kind: 'squareRoot', rate: core.describe(posterior).mean ?? 1 } as const;
    const rows = [
      ['Predictive', predictive],
      ['θ fixed', plugIn],
      ['Before the data', observe(prior, []).predictive],
    ] as const;
    return [
      chart({
        title: 'The chance that the next measurement exceeds a value',
        description:
          'Two upper tails that agree for small values. For large values the predictive lies well above the curve that treats θ as known.',
        x: { label: 'Value', min: 0 },
        y: { label: 'Chance of exceeding it', log: true, min: 0.001, max: 1 },
        layers: [
          tail(plugIn, 'data', 'θ fixed at its posterior mean', 'dashed'),
          tail(predictive, 'predictive', 'Predictive', 'solid'),
          points(
            { x: quantiles(predictive, levels), y: levels.map((p) => 1 - p) },
            { role: 'predictive', label: 'The quantiles in the table' },
          ),
        ],
      }),
      table({
        columns: ['Quantile', ...levels.map((p) => p.toFixed(2))],
        rows: rows.map(([name, law]) => [name, ...quantiles(law, levels)]),
        highlight: [0],
      }),
    ];
  },
});
