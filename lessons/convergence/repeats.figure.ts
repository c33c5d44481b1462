import {
  chart,
  choice,
  core,
  figure,
  format,
  formatEss,
  points,
  rule,
  seed,
  segments,
  slider,
  stats,
} from '#workbook';
import { correlated, round } from '../shared/landscapes.ts';

const runs = 60;
const { target } = correlated(0);

export default figure({
  controls: {
    count: choice({
      label: 'Divide the sd by the root of',
      value: 'draws',
      options: { draws: 'The draws', ess: 'The ESS' },
    }),
    sd: slider({ label: 'Proposal sd', value: 0.5, min: 0.1, max: 10, log: true }),
    iterations: slider({
      label: 'Chain length',
      value: 2000,
      min: 200,
      max: 20_000,
      whole: true,
      log: true,
    }),
    seed: seed(),
  },
  async view(values, { sample, compute }) {
    const sampler = { kind: 'randomWalk', target, covariance: round(values.sd) } as const;
    const starts = Array.from({ length: runs }, () => [0, 0]);
    const run = await sample({ sampler, starts, iterations: values.iterations, seed: values.seed });
    // Each run is summarised alone, as a parameter of its own.
    const summaries = await compute.summarise([
      run.chains.flatMap(({ draws }) => draws.slice(0, 1)),
    ]);
    const results = summaries.map(({ mean, sd, mcseMean }, i) => {
      const error = values.count === 'ess' ? (mcseMean ?? 0) : sd / Math.sqrt(run.iterations);
      return {
        place: i + 1,
        mean,
        lower: mean - 2 * error,
        upper: mean + 2 * error,
        hit: Math.abs(mean) <= 2 * error,
      };
    });
    const reach =
      1.05 * Math.max(...summaries.map(({ mean, mcseMean = 0 }) => Math.abs(mean) + 2 * mcseMean));
    const layers = [true, false].flatMap((hit) => {
      const chosen = results.filter((result) => result.hit === hit);
      const x = chosen.map(({ place }) => place);
      const role = hit ? 'posterior' : 'wrong';
      return [
        segments(
          {
            x,
            xEnd: x,
            y: chosen.map(({ lower }) => lower),
            yEnd: chosen.map(({ upper }) => upper),
          },
          { role, width: 1.5 },
        ),
        points(
          { x, y: chosen.map(({ mean }) => mean) },
          {
            role,
            size: 2.5,
            hollow: !hit,
            width: 1.25,
            label: hit ? 'Reaches the truth' : 'Misses it',
          },
        ),
      ];
    });
    const [typical] = core.sampleQuantiles(
      summaries.map(({ essMean = 1 }) => essMean),
      [0.5],
    );
    return [
      chart({
        title: `${runs} runs of one sampler`,
        description:
          'Each run’s estimate of the mean, with two standard errors on either side, and a line at the true mean.',
        x: { label: 'Run', min: 0, max: runs + 1, whole: true },
        y: { label: 'Estimated mean', min: -reach, max: reach },
        layers: [rule({ y: 0 }, { role: 'exact', width: 1, label: 'Truth' }), ...layers],
      }),
      stats(
        [
          'Bars that reach the truth',
          `${results.filter(({ hit }) => hit).length} of ${runs}`,
          'posterior',
        ],
        ['Draws in a run', format(run.iterations)],
        ['Typical ESS', formatEss(typical)],
      ),
    ];
  },
});
