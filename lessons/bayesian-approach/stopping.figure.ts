import { chart, core, density, figure, type Law, type Panel, slider, stats } from '#workbook';
import { fairHeads, pValue } from './model.ts';

const shape = { value: 1, min: 0.5, max: 50, log: true, more: true };

/** The core's negative binomial waits for successes, so there θ is the chance of tails. */
function afterWaiting(a: number, b: number, heads: number, tails: number): Law {
  const { posterior } = core.update(
    { kind: 'beta', a: b, b: a },
    { kind: 'negativeBinomial', size: tails },
    [heads],
  );
  return posterior.kind === 'beta' ? { ...posterior, a: posterior.b, b: posterior.a } : posterior;
}

export default figure({
  controls: {
    heads: slider({ label: 'Heads', value: 9, min: 0, max: 40, whole: true, limits: [0, 10_000] }),
    tails: slider({ label: 'Tails', value: 3, min: 1, max: 20, whole: true, limits: [1, 10_000] }),
    a: slider({ label: 'Prior heads a', ...shape }),
    b: slider({ label: 'Prior tails b', ...shape }),
  },
  view({ heads, tails, a, b }) {
    const { fixed, stopped } = fairHeads(heads, tails);
    const prior = { kind: 'beta', a, b } as const;
    const { posterior } = core.update(prior, { kind: 'binomial', trials: heads + tails }, [heads]);
    const max = Math.max(heads + tails, core.plotRange([stopped]).upper) + 0.6;
    const plan = (title: string, law: Law): Panel =>
      chart({
        title,
        description:
          'The number of heads from a fair coin under this plan, with results at least as extreme as the observed one picked out.',
        width: 'half',
        height: 'short',
        x: { label: 'Heads from a fair coin', whole: true, min: -0.6, max },
        y: { label: 'Probability' },
        layers: [density(law, { role: 'data', shade: [{ lower: heads, upper: Infinity }] })],
      });
    return [
      plan(`Stop after ${heads + tails} tosses`, fixed),
      plan(`Stop at tail number ${tails}`, stopped),
      chart({
        title: 'The posterior under each plan',
        description: 'Two posteriors for the chance of heads, one exactly on top of the other.',
        x: { label: 'Chance of heads θ', min: 0, max: 1 },
        y: { label: 'Density' },
        layers: [
          density(prior, { role: 'prior', label: 'Prior' }),
          density(posterior, {
            role: 'posterior',
            label: 'Tosses fixed',
            width: 6,
            opacity: 0.55,
            shade: [{ lower: 0.5, upper: 1 }],
          }),
          density(afterWaiting(a, b, heads, tails), { role: 'exact', label: 'Tails fixed' }),
        ],
      }),
      stats(
        ['p-value, tosses fixed', pValue(fixed, heads), 'data'],
        ['p-value, tails fixed', pValue(stopped, heads), 'data'],
        ['P(θ > ½ | y), shaded', core.upperTail(posterior, 0.5), 'posterior'],
      ),
    ];
  },
});
