import { core, exercise, type Law, type Mistake, picker } from '#workbook';
import { afterSuccesses } from '../shared/coin.ts';
import { fairHeads, pValue } from './model.ts';

export default exercise({
  given: { heads: 9, tails: 3 },
  vary(seed) {
    const pick = picker(seed);
    return { heads: pick(6, 7, 8, 10, 11), tails: pick(2, 3, 4) };
  },
  solve({ heads, tails }) {
    const { fixed, stopped } = fairHeads(heads, tails);
    return {
      fixed: pValue(fixed, heads),
      stopped: pValue(stopped, heads),
      biased: core.upperTail(afterSuccesses(heads, heads + tails), 0.5),
    };
  },
  mistakes({ heads, tails }) {
    const { fixed, stopped } = fairHeads(heads, tails);
    const slips = (law: Law, other: Law): Mistake[] => [
      [
        core.density(law, heads),
        'That is the chance of exactly this result. Add the more extreme ones.',
      ],
      [core.upperTail(law, heads), 'That leaves out the result that you saw.'],
      [pValue(other, heads), 'That is the p-value under the other plan.'],
    ];
    return {
      fixed: slips(fixed, stopped),
      stopped: slips(stopped, fixed),
      biased: [
        [
          core.cdf(afterSuccesses(heads, heads + tails), 0.5),
          'That is the chance that the coin favours tails.',
        ],
        [
          core.cdf(fixed, heads - 1),
          'That is one minus a p-value, which is a probability of data. Use the posterior of θ.',
        ],
        [
          core.upperTail({ kind: 'beta', a: heads, b: tails }, 0.5),
          'The uniform prior adds 1 to each of the beta’s parameters.',
        ],
      ],
    };
  },
});
