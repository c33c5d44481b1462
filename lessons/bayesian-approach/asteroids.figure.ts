import {
  chart,
  figure,
  format,
  line,
  logSpaced,
  percent,
  points,
  rule,
  slider,
  stats,
} from '#workbook';
import { navigator, nextFlight } from './model.ts';

const weights = { min: 0.01, max: 1e6 };
const flights = { min: 0, max: 20, whole: true, limits: [0, 1e6] } as const;

export default figure({
  controls: {
    weight: slider({ label: 'Prior’s worth w (flights)', value: 100, ...weights, log: true }),
    odds: slider({ label: 'Odds against, to 1', value: 3720, min: 1, max: 10_000, log: true }),
    successes: slider({ label: 'Flights survived', value: 1, ...flights }),
    failures: slider({ label: 'Ships lost', value: 0, ...flights }),
  },
  presets: {
    'A hunch': { weight: 1 },
    'A long record': { weight: 3721 },
    'Near certainty': { weight: 1e6 },
  },
  view({ weight, odds, successes, failures }) {
    const after = (worth: number): number =>
      nextFlight(navigator(odds, worth), successes, failures);
    const before = nextFlight(navigator(odds, weight), 0, 0);
    const x = logSpaced(weights);
    const chance = after(weight);
    return [
      chart({
        title: 'The chance of surviving the next flight',
        description:
          'The estimate moves from your own success rate to the navigator’s as the prior’s weight grows.',
        x: { label: 'Prior’s worth w (flights)', log: true, ...weights },
        y: { label: 'Probability', log: true },
        layers: [
          line({ x, y: x.map(() => before) }, { role: 'prior', label: 'Before your flights' }),
          rule({ x: weight }, { role: 'muted', width: 1 }),
          line({ x, y: x.map(after) }, { role: 'posterior', label: 'After them' }),
          points({ x: [weight], y: [chance] }, { role: 'posterior', size: 6 }),
        ],
      }),
      stats(
        ['Before', percent(before), 'prior'],
        ['After', percent(chance), 'posterior'],
        ['That is one in', format(1 / chance, 3)],
      ),
    ];
  },
});
