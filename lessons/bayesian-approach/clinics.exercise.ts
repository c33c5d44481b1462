import { core, exercise, type Mistake, picker } from '#workbook';
import { neighbours, ratePer } from './model.ts';

export default exercise({
  given: { rate: 300, small: 100, large: 100_000 },
  vary(seed) {
    const pick = picker(seed);
    return {
      rate: pick(20, 160, 200, 240),
      small: pick(500, 1000, 2000),
      large: pick(20_000, 50_000),
    };
  },
  solve({ rate, small, large }) {
    const prior = core.gammaLike(neighbours);
    const { mean, sd } = core.describe(prior);
    const hamlet = core.shrinkRate(prior, rate, small / ratePer);
    const city = core.shrinkRate(prior, rate, large / ratePer);
    return {
      mean,
      sd,
      shape: prior.shape,
      rate: prior.rate,
      small: hamlet.estimate,
      smallWeight: hamlet.dataWeight,
      large: city.estimate,
      largeWeight: city.dataWeight,
      printed: core.shrinkRate(prior, 100, 300_000 / ratePer).estimate,
    };
  },
  mistakes({ rate, small, large }) {
    const prior = core.gammaLike(neighbours);
    const slips = (population: number): Mistake[] => [
      [
        core.shrinkRate(prior, rate, population).estimate,
        'That gives the raw rate nearly all the weight. Measure the population in units of 10,000.',
      ],
      [
        core.shrinkRate(prior, rate, 1).estimate,
        'That treats the raw rate as a count among 10,000 people. Use the district’s own count and size.',
      ],
    ];
    return { small: slips(small), large: slips(large) };
  },
});
