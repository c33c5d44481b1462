import { core, exercise, type Law, picker } from '#workbook';
import { parameter } from '../shared/laws.ts';

function posterior(prior: Law, count: number): Law {
  return core.update(prior, { kind: 'poisson' }, [count]).posterior;
}

export default exercise({
  given: { shape: 2, scale: 3, count: 4 },
  vary(seed) {
    const pick = picker(seed);
    return { shape: pick(1.5, 3, 5), scale: pick(0.5, 2, 4), count: pick(0, 1, 7, 9) };
  },
  solve({ shape, scale, count }) {
    const after = posterior(core.gammaWithScale(shape, scale), count);
    return {
      shape: parameter(after, 'shape'),
      scale: parameter(after, 'scale'),
      mean: core.describe(after).mean,
    };
  },
  mistakes({ shape, scale, count }) {
    const prior = core.gammaWithScale(shape, scale);
    const asRate = posterior({ kind: 'gamma', shape, rate: scale }, count);
    const confused = `${scale} is a scale, so the prior rate is 1/${scale}.`;
    return {
      shape: [
        [
          parameter(posterior(prior, 1), 'shape'),
          'The shape gains the count itself, not the number of counts.',
        ],
      ],
      scale: [
        [
          parameter(posterior(prior, count), 'rate'),
          'That is the posterior rate. The scale is one over it.',
        ],
        [parameter(asRate, 'scale'), confused],
        [parameter(asRate, 'rate'), 'It is the rate that gains 1, not the scale.'],
      ],
      mean: [
        [core.describe(asRate).mean, confused],
        [core.describe(prior).mean, 'That is the prior mean.'],
      ],
    };
  },
});
