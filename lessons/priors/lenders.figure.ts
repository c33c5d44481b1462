import { chart, core, density, figure, list, slider, table } from '#workbook';

const positive = { min: 0.2, max: 20, log: true, limits: [0.001, 1e6] } as const;

export default figure({
  controls: {
    shape: slider({ label: 'Prior shape α', value: 2, ...positive }),
    scale: slider({ label: 'Prior scale β', value: 3, ...positive }),
    counts: list({ label: 'Counts', value: [4], support: 'count' }),
  },
  presets: {
    'One bank': { counts: [4] },
    'Twelve banks': { counts: [4, 1, 3, 0, 2, 5, 2, 3, 1, 2, 4, 2] },
  },
  view({ shape, scale, counts }) {
    const prior = core.gammaWithScale(shape, scale);
    const { posterior, likelihood } = core.update(prior, { kind: 'poisson' }, counts);
    return [
      chart({
        description: 'A gamma prior, the Poisson likelihood, and the gamma posterior.',
        x: { label: 'Mean number of lenders θ' },
        y: { label: 'Density' },
        layers: [
          density(prior, { role: 'prior', label: 'Prior' }),
          likelihood && density(likelihood, { role: 'likelihood', label: 'Likelihood' }),
          density(posterior, { role: 'posterior', label: 'Posterior', fill: true }),
        ],
      }),
      table({
        columns: ['', 'Shape', 'Rate', 'Scale', 'Mean', 'Sd'],
        rows: Object.entries({ Prior: prior, Posterior: posterior }).map(([name, law]) => {
          const { parameters, mean, sd } = core.describe(law);
          return [name, ...parameters.map(({ value }) => value), mean, sd];
        }),
      }),
    ];
  },
});
