import { type CredibleSet, core, exercise, type Interval, type Law, picker } from '#workbook';

function afterNoFaults(tested: number): Law {
  return core.update({ kind: 'beta', a: 1, b: 1 }, { kind: 'binomial', trials: tested }, [0])
    .posterior;
}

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
    const law = afterNoFaults(tested);
    return {
      central: ends(core.equalTailed(law, level / 100)),
      highest: ends(core.highestDensity(law, level / 100)),
    };
  },
  mistakes({ tested, level }) {
    const law = afterNoFaults(tested);
    const central = ends(core.equalTailed(law, level / 100));
    const highest = ends(core.highestDensity(law, level / 100));
    const short = afterNoFaults(tested - 1);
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
