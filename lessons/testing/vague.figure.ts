import {
  chart,
  core,
  figure,
  line,
  logSpaced,
  type NormalMeanUpdate,
  percent,
  points,
  rule,
  slider,
  stats,
} from '#workbook';
import { type HypothesisOdds, weigh } from './model.ts';

const widths = { min: 0.1, max: 1000 };

export default figure({
  controls: {
    width: slider({ label: 'Prior sd τ under H₁', value: 2, ...widths, log: true }),
    y: slider({ label: 'Estimate y', value: 2.5, min: 0, max: 5, step: 0.1 }),
  },
  view({ width, y }) {
    const update = (sd: number): NormalMeanUpdate =>
      core.updateNormalMean({ kind: 'normal', mean: 0, sd }, y, 1, 1);
    const verdict = (sd: number): HypothesisOdds =>
      weigh([{ kind: 'normal', mean: 0, sd: 1 }, update(sd).expectedMean], y, 0.5);
    const x = logSpaced(widths);
    const { bayesFactor, nullProbability } = verdict(width);
    const { mean } = update(width).posterior;
    const axis = { label: 'Prior sd τ', log: true, ...widths };
    return [
      chart({
        title: 'The estimate settles',
        description:
          'The posterior mean of the effect rises to the estimate and stays there as the prior widens.',
        width: 'half',
        x: axis,
        y: { label: 'Posterior mean under H₁', min: 0, max: 5 },
        layers: [
          line({ x, y: x.map((sd) => update(sd).posterior.mean) }, { role: 'posterior' }),
          points({ x: [width], y: [mean] }, { role: 'posterior', size: 6 }),
        ],
      }),
      chart({
        title: 'The Bayes factor does not',
        description: 'The Bayes factor falls without limit as the prior widens.',
        width: 'half',
        x: axis,
        y: { label: 'Bayes factor B₁₀', log: true },
        layers: [
          rule({ y: 1 }, { role: 'muted', dash: 'dashed', text: 'Even' }),
          line({ x, y: x.map((sd) => verdict(sd).bayesFactor) }, { role: 'series2' }),
          points({ x: [width], y: [bayesFactor] }, { role: 'series2', size: 6 }),
        ],
      }),
      stats(
        ['Posterior mean under H₁', mean, 'posterior'],
        ['Bayes factor B₁₀', bayesFactor, 'series2'],
        ['P(H₀ | y), from even odds', percent(nullProbability)],
      ),
    ];
  },
});
