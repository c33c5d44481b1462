import {
  across,
  chart,
  core,
  evenly,
  figure,
  type Law,
  line,
  points,
  rule,
  stats,
} from '#workbook';
import { sliders, updated } from './setting.ts';

/** The log density, shifted so that its peak is at 0. */
function parabola(law: Law & { mean: number }): (x: number) => number {
  const peak = core.logDensity(law, law.mean);
  return (x) => core.logDensity(law, x) - peak;
}

export default figure({
  controls: sliders({ priorMean: 1, priorSd: 2, observed: 6, sd: 1.5 }, 'Reading y'),
  view(values) {
    const { posterior, likelihood } = updated(values);
    const prior = { kind: 'normal', mean: values.priorMean, sd: values.priorSd } as const;
    const [ofPrior, ofReading, ofFormula] = [
      parabola(prior),
      parabola(likelihood),
      parabola(posterior),
    ];
    const sum = (x: number): number => ofPrior(x) + ofReading(x);
    const top = sum(posterior.mean);
    const { lower, upper } = core.plotRange([prior, likelihood]);
    return [
      chart({
        description:
          'Two downward parabolas, and their sum: a narrower parabola whose peak lies between theirs.',
        x: { label: 'True value θ', min: lower, max: upper },
        y: { label: 'Log density, up to a constant', min: Math.floor(top - 5), max: 0.5 },
        layers: [
          across((range) => {
            const near = core.plotRange([posterior]);
            const x = evenly(range.lower, range.upper, 161);
            const few = evenly(near.lower, near.upper, 17);
            return [
              line({ x, y: x.map(ofPrior) }, { role: 'prior', label: 'Log prior' }),
              line({ x, y: x.map(ofReading) }, { role: 'likelihood', label: 'Log likelihood' }),
              line({ x, y: x.map(sum) }, { role: 'posterior', label: 'Their sum' }),
              points(
                { x: few, y: few.map((one) => top + ofFormula(one)) },
                { role: 'exact', label: 'The formula', size: 3 },
              ),
            ];
          }),
          rule({ x: posterior.mean }, { role: 'muted', width: 1 }),
        ],
      }),
      stats(
        ['Posterior mean', posterior.mean, 'posterior'],
        ['Posterior variance', core.describe(posterior).variance, 'posterior'],
      ),
    ];
  },
});
