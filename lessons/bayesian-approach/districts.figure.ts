import {
  chart,
  core,
  density,
  figure,
  line,
  list,
  logSpaced,
  percent,
  points,
  slider,
  stats,
} from '#workbook';
import { neighbours, ratePer } from './model.ts';

const people = { min: 10, max: 1e6 };

export default figure({
  controls: {
    population: slider({ label: 'Population', value: 3000, ...people, log: true, whole: true }),
    rate: slider({
      label: 'Raw rate per 10,000',
      value: 300,
      min: 0,
      max: 400,
      step: 5,
      limits: [0, 1e6],
    }),
    rates: list({
      label: 'The neighbours’ rates',
      value: neighbours,
      support: 'nonNegative',
      minRows: 2,
    }),
  },
  presets: {
    Hamlet: { population: 100 },
    Town: { population: 10_000 },
    City: { population: 100_000 },
  },
  view({ population, rate, rates }) {
    const prior = core.gammaLike(rates);
    const { mean = 0 } = core.describe(prior);
    const { posterior, estimate, dataWeight } = core.shrinkRate(prior, rate, population / ratePer);
    const x = logSpaced(people);
    const y = x.map((size) => core.shrinkRate(prior, rate, size / ratePer).estimate);
    const { lower, upper } = core.plotRange([prior]);
    const rateAxis = {
      label: 'Centres per 10,000',
      min: 0.8 * Math.min(lower, rate),
      max: 1.1 * Math.max(upper, rate),
    };
    return [
      chart({
        title: 'The estimate as the district grows',
        description: 'An S-shaped curve from the neighbours’ mean to the raw rate.',
        width: 'half',
        x: { label: 'Population', log: true, ...people },
        y: rateAxis,
        layers: [
          line({ x, y: x.map(() => mean) }, { role: 'prior', label: 'Neighbours' }),
          line({ x, y: x.map(() => rate) }, { role: 'likelihood', label: 'Raw rate' }),
          line({ x, y }, { role: 'posterior', label: 'Estimate' }),
          points({ x: [population], y: [estimate] }, { role: 'posterior', size: 6 }),
        ],
      }),
      chart({
        title: 'The district’s rate',
        description:
          'The prior and the posterior, which moves towards the raw rate as the population grows.',
        width: 'half',
        x: rateAxis,
        y: { label: 'Density' },
        layers: [
          density(posterior, { role: 'posterior', label: 'Posterior', fill: true }),
          density(prior, { role: 'prior', label: 'Prior' }),
          points({ x: [rate], y: [0] }, { role: 'likelihood', label: 'Raw rate', size: 6 }),
        ],
      }),
      stats(
        ['Neighbours’ mean', mean, 'prior'],
        ['Weight on the raw rate', percent(dataWeight), 'likelihood'],
        ['Estimate', estimate, 'posterior'],
      ),
    ];
  },
});
