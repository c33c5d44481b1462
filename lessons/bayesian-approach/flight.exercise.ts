import { exercise, type Mistake, picker } from '#workbook';
import { navigator, nextFlight } from './model.ts';

export default exercise({
  given: { odds: 3720 },
  vary: (seed) => ({ odds: picker(seed)(4, 9, 19, 49, 99) }),
  solve: ({ odds }) => ({
    known: nextFlight(navigator(odds, 1), 0, 0),
    record: nextFlight(navigator(odds, odds + 1), 1, 0),
    hunch: nextFlight(navigator(odds, 1), 1, 0),
  }),
  mistakes({ odds }) {
    const unmoved: Mistake = [
      nextFlight(navigator(odds, 1), 0, 0),
      'That is the prior mean. Add your own flight to the successes and to the total.',
    ];
    return {
      known: [
        [
          nextFlight(navigator(odds - 1, 1), 0, 0),
          `Odds of ${odds} to 1 mean one success in ${odds + 1} attempts.`,
        ],
      ],
      record: [unmoved],
      hunch: [unmoved],
    };
  },
});
