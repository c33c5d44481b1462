import { type CredibleSet, core, exercise, type Interval, picker } from '#workbook';
import { afterSuccesses } from '../shared/coin.ts';

function ends({ pieces }: CredibleSet): Partial<Interval> {
  return { ...pieces[0] };
}

export default exercise({
  given: { tested: 10, level: 95 },
  vary(seed) {
    const pick = picker(seed);
    return { tested: pick(4, 6, 15, 20, 30), level: pick(80, 90, 99) };
  },
  solve({ tested, level }) {
    const law = afterSuccesses(0, tested);
    return {
      central: ends(core.equalTailed(law, level / 100)),
      highest: ends(core.highestDensity(law, level / 100)),
    };
  },
  mistakes({ tested, level }) {
    const law = afterSuccesses(0, tested);
    const central = ends(core.equalTailed(law, level / 100));
    const highest = ends(core.highestDensity(law, level / 100));
    const short = afterSuccesses(0, tested - 1);
    const forgotPrior =
      'The flat prior is Beta(1, 1), so the second parameter is one more than the number tested.';
    const bothTails = 'You left out the whole remainder in each tail. Split it between the two.';
    return {
      'central.lower': [
        [0, 'An equal-tailed interval leaves something out on both sides.'],
        [core.quantile(law, 1 - level / 100), bothTails],
        [ends(core.equalTailed(short, level / 100)).lower, forgotPrior],
      ],
      'central.upper': [
        [highest.upper, bothTails],
        [ends(core.equalTailed(short, level / 100)).upper, forgotPrior],
      ],
      'highest.lower': [
        [central.lower, 'That is the equal-tailed end. Where is the density highest?'],
      ],
      'highest.upper': [
        [
          central.upper,
          'That is the equal-tailed end. Here all that is left out lies in one tail.',
        ],
        [ends(core.highestDensity(short, level / 100)).upper, forgotPrior],
      ],
    };
  },
});
