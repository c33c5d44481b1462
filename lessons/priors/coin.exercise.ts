import { core, exercise, picker } from '#workbook';
import {
  afterSpins,
  eitherWay,
  favoursHeads,
  favoursTails,
  type Spins,
  weightsOf,
} from './coin.ts';

export default exercise<Spins>({
  given: { weight: 0.5, heads: 3, spins: 5 },
  vary(seed) {
    const pick = picker(seed);
    return { weight: pick(0.2, 0.3, 0.6), heads: pick(1, 2, 3), spins: pick(3, 5) };
  },
  solve(given) {
    const { posterior } = afterSpins(eitherWay(given.weight), given);
    return { weight: weightsOf(posterior)[0], mean: core.describe(posterior).mean };
  },
  mistakes(given) {
    const { weight } = given;
    const components = [favoursHeads, favoursTails].map(
      (prior) => afterSpins(prior, given).posterior,
    );
    const { posterior } = afterSpins(eitherWay(weight), given);
    return {
      weight: [
        [
          weight,
          'That is the prior weight. The data change the weights as well as the components.',
        ],
        [weightsOf(posterior)[1], 'That is the weight of the other component.'],
        [
          weightsOf(afterSpins(eitherWay(0.5), given).posterior)[0],
          'Multiply each evidence by its prior weight.',
        ],
      ],
      mean: [
        [
          core.describe({ kind: 'mixture', weights: [weight, 1 - weight], components }).mean,
          'You updated the components but kept the prior weights.',
        ],
      ],
    };
  },
});
