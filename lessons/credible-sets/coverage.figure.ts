import { chart, choice, core, figure, handle, line, percent, seed, slider, table } from '#workbook';
import { extent, ladder } from '../shared/ladder.ts';

const experiments = 40;

export default figure({
  controls: {
    source: choice({
      label: 'The true θ is',
      value: 'fixed',
      options: { fixed: 'Fixed', drawn: 'Drawn from the prior' },
    }),
    truth: slider({ label: 'True θ', value: 2, min: -4, max: 4, step: 0.1 }),
    priorSd: slider({ label: 'Prior sd τ', value: 1, min: 0.3, max: 10, log: true }),
    mass: slider({ label: 'Level (%)', value: 95, min: 50, max: 99, step: 1, more: true }),
    seed: seed(),
  },
  adjust: ({ source }) => ({ truth: { hidden: source === 'drawn' } }),
  view(values, { set }) {
    const prior = { kind: 'normal', mean: 0, sd: values.priorSd } as const;
    const confidence = { standardError: 1, mass: values.mass / 100, uses: 1 };
    const credible = { ...confidence, prior };
    const fixed = values.source === 'fixed';
    const truth = fixed ? { mean: values.truth, sd: 0 } : prior;
    const classical = core.repeatExperiment(confidence, truth, experiments, values.seed);
    const bayesian = core.repeatExperiment(credible, truth, experiments, values.seed);
    const range = extent(classical, bayesian);
    return [
      ladder('Confidence', classical, 'likelihood', range),
      ladder('Credible', bayesian, 'posterior', range),
      chart({
        title: 'Long-run coverage at each fixed θ',
        description:
          'The confidence interval has the same coverage everywhere. The credible interval has more near the prior mean and less far from it.',
        x: { label: 'True θ', min: -4, max: 4 },
        y: { label: 'Coverage', min: 0, max: 1.05, percent: true },
        layers: [
          line(core.coverageCurve(confidence, -4, 4), { role: 'likelihood', label: 'Confidence' }),
          line(core.coverageCurve(credible, -4, 4), { role: 'posterior', label: 'Credible' }),
          fixed &&
            handle(
              { x: values.truth },
              { role: 'exact', text: 'θ', onDrag: ({ x }) => set({ truth: x }) },
            ),
        ],
      }),
      table({
        columns: ['Interval', 'Long-run coverage', 'Length'],
        rows: [
          ['Confidence', percent(classical.coverage), classical.length],
          ['Credible', percent(bayesian.coverage), bayesian.length],
        ],
      }),
    ];
  },
});
