import { core, estimate, exercise, picker } from '#workbook';
import { afterSuccesses } from '../shared/coin.ts';

const draws = 10_000;

export default exercise({
  given: { visitors: 200, salesA: 30, salesB: 20 },
  vary(seed) {
    const pick = picker(seed);
    return { visitors: pick(80, 120, 150), salesA: pick(17, 19, 21), salesB: pick(12, 14, 15) };
  },
  solve({ visitors, salesA, salesB }) {
    const a = afterSuccesses(salesA, visitors);
    const { probability, error } = core.compareBetas(a, afterSuccesses(salesB, visitors), draws, 1);
    return {
      meanA: core.describe(a).mean,
      better: estimate(probability, error),
      exact: probability,
      error,
    };
  },
  mistakes({ visitors, salesA, salesB }) {
    const [a, b] = [afterSuccesses(salesA, visitors), afterSuccesses(salesB, visitors)];
    const { probability, error, first, second } = core.compareBetas(b, a, draws, 1);
    return {
      meanA: [
        [
          salesA / visitors,
          'That is the raw rate. The uniform prior adds one sale and one visitor who leaves.',
        ],
      ],
      better: [
        [estimate(probability, error), 'That is the chance that B is better.'],
        [
          core.proportionAbove(second.sort(), first.sort()).value,
          'That is what sorted draws give. Compare them in the order in which they were drawn.',
        ],
        [
          estimate(core.upperTail(a, core.describe(b).mean ?? 0), error),
          'That treats B’s rate as known. Both rates are uncertain.',
        ],
      ],
    };
  },
});
