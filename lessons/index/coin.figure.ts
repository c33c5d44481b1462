import {
  chart,
  core,
  density,
  figure,
  format,
  formatSet,
  percent,
  player,
  seed,
  slider,
  stats,
} from '#workbook';

const throws = 200;

export default figure({
  controls: {
    seen: player({ label: 'Throws seen', value: 12, max: throws, perSecond: 16 }),
    heads: slider({ label: 'Prior weight on heads', value: 6, min: 1, max: 40, step: 0.5 }),
    tails: slider({ label: 'Prior weight on tails', value: 6, min: 1, max: 40, step: 0.5 }),
    bias: slider({
      label: 'The coin’s true bias',
      value: 0.75,
      min: 0.01,
      max: 0.99,
      step: 0.01,
      more: true,
    }),
    seed: { ...seed(3), more: true },
  },
  view({ seen, heads, tails, bias, seed: fixed }) {
    const prior = { kind: 'beta', a: heads, b: tails } as const;
    const data = core.draw({ kind: 'bernoulli', p: bias }, throws, fixed).slice(0, seen);
    const { posterior, likelihood } = core.update(prior, { kind: 'bernoulli' }, data);
    const { pieces } = core.equalTailed(posterior, 0.95);
    return [
      chart({
        title: `Is this coin fair? ${format(data.filter(Boolean).length)} heads in ${format(seen)} simulated throws`,
        description:
          'Prior, likelihood and posterior for the chance of heads. The posterior lies between the other two.',
        x: { label: 'Chance of heads', min: 0, max: 1 },
        y: { label: 'Density', max: Math.max(5, 1.08 * core.plotHeight([posterior], 0, 1)) },
        layers: [
          density(prior, { role: 'prior', label: 'Prior' }),
          seen > 0 &&
            likelihood &&
            density(likelihood, { role: 'likelihood', label: 'Likelihood' }),
          density(posterior, { role: 'posterior', label: 'Posterior', shade: pieces }),
        ],
      }),
      stats(
        ['Posterior mean', core.describe(posterior).mean, 'posterior'],
        ['95% credible interval', formatSet(pieces, 3)],
        ['Chance that it favours heads', percent(core.upperTail(posterior, 0.5))],
      ),
    ];
  },
});
