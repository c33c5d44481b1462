import {
  chart,
  core,
  figure,
  line,
  midpoints,
  percent,
  points,
  rule,
  seed,
  series,
  stats,
} from '#workbook';
import { course, gamma, priorControls } from './model.ts';

const count = 20_000;
const runs = [0, 1, 2, 3];
/** Draw numbers that are evenly spread on a logarithmic axis. */
const marks = [
  ...new Set(midpoints(0, 1, 400).map((share) => Math.round(10 * (count / 10) ** share))),
];

export default figure({
  controls: {
    shape: { ...priorControls.shape, value: 1 },
    rate: { ...priorControls.rate, value: 1 },
    seed: seed(),
  },
  presets: {
    'a = b = 1': { shape: 1, rate: 1 },
    'The institution’s prior': { shape: course.shape, rate: course.rate },
  },
  async view({ shape, rate, seed }, { compute }) {
    const law = { kind: 'squareRootMarginal', shape, rate } as const;
    const { mean = Infinity, median } = core.describe(law);
    const draws = await Promise.all(
      runs.map((run) =>
        compute.drawSquareRootInStages(gamma(shape, rate), count, (seed + run) % 2 ** 32),
      ),
    );
    const averages = draws.map((run) => core.runningMean(run));
    return [
      chart({
        title: 'Draw θ, then draw y',
        description:
          'The quantiles of the simulated values lie on the distribution function given by the formula.',
        width: 'half',
        x: { label: 'y', log: true },
        y: { label: 'Probability of y or less', min: 0, max: 1 },
        layers: [
          line(
            { x: midpoints(0, 1, 100).map((p) => core.quantile(law, p)), y: midpoints(0, 1, 100) },
            { role: 'predictive', label: 'Formula' },
          ),
          points(
            {
              x: core.sampleQuantiles(draws[0] ?? [], midpoints(0, 1, 20)),
              y: midpoints(0, 1, 20),
            },
            { role: 'data', label: 'Simulated' },
          ),
        ],
      }),
      chart({
        title: 'The average so far, in four runs',
        description:
          'Running averages of the draws. They settle if the mean is finite, and keep jumping upwards if it is not.',
        width: 'half',
        x: { label: 'Draws', log: true },
        y: { label: 'Average of y', log: true },
        layers: [
          ...averages.map((average, run) =>
            line(
              { x: marks, y: marks.map((draw) => average[draw - 1] ?? Number.NaN) },
              { role: series(run), width: 1.5, label: `Run ${run + 1}` },
            ),
          ),
          mean < Infinity && rule({ y: mean }, { role: 'exact', dash: 'dashed', text: 'Mean' }),
        ],
      }),
      stats(
        ['Median', median],
        ['Mean', mean],
        ['Chance that y exceeds 100', percent(core.upperTail(law, 100))],
      ),
    ];
  },
});
