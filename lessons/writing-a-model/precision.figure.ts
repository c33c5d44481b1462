import { chart, core, density, figure, slider, stats } from '#workbook';

const measurement = 4;

export default figure({
  controls: {
    precision: slider({ label: 'τ in dnorm(0, τ)', value: 100, min: 0.001, max: 100, log: true }),
  },
  presets: {
    'dnorm(0, 100)': { precision: 100 },
    'dnorm(0, 1)': { precision: 1 },
    'dnorm(0, 0.01)': { precision: 0.01 },
  },
  view({ precision }) {
    const prior = { kind: 'normal', mean: 0, sd: precision ** -0.5 } as const;
    const { posterior, likelihood } = core.update(prior, { kind: 'normal', sd: 1 }, [measurement]);
    return [
      chart({
        description: 'The prior, the likelihood and the posterior of the mean.',
        x: { label: 'Mean', min: -4, max: 8 },
        y: { label: 'Density' },
        layers: [
          density(prior, { role: 'prior', label: 'Prior' }),
          likelihood && density(likelihood, { role: 'likelihood', label: 'Likelihood' }),
          density(posterior, { role: 'posterior', label: 'Posterior', fill: true }),
        ],
      }),
      stats(
        ['Prior sd', prior.sd, 'prior'],
        ['Posterior mean', core.describe(posterior).mean, 'posterior'],
      ),
    ];
  },
});
