import {
  chart,
  core,
  density,
  figure,
  format,
  histogram,
  rule,
  seed,
  slider,
  stats,
} from '#workbook';

const runs = 200;

export default figure({
  controls: {
    gap: slider({
      label: 'Mean of A',
      value: 0.1,
      min: -1,
      max: 1,
      step: 0.01,
      limits: [-100, 100],
    }),
    sd: slider({ label: 'Sd of A', value: 1, min: 0.2, max: 3, step: 0.1 }),
    draws: slider({
      label: 'Draws from each',
      value: 2000,
      min: 100,
      max: 10_000,
      log: true,
      whole: true,
    }),
    seed: seed(),
  },
  presets: { 'Nearly the same': { gap: 0.1, sd: 1 }, Identical: { gap: 0, sd: 1 } },
  async view({ gap, sd, draws, seed }, { compute }) {
    const a = { kind: 'normal', mean: gap, sd } as const;
    const b = { kind: 'normal', mean: 0, sd: 1 } as const;
    const difference = core.normalDifference(a, b);
    const truth = core.upperTail(difference, 0);
    const trial = await compute.trySorting(a, b, draws, runs, seed);
    const { lower, upper } = core.plotRange([difference]);
    return [
      chart({
        title: 'One run: A minus B, where B is N(0, 1)',
        description:
          'Unsorted differences follow the exact density. Sorted differences crowd into a narrow spike.',
        x: { label: 'Difference', min: lower, max: upper },
        y: { label: 'Density', min: 0, max: 2.5 * core.plotHeight([difference], lower, upper) },
        layers: [
          histogram(core.histogram(trial.differences, 60, [lower, upper]), {
            role: 'posterior',
            label: 'As drawn',
          }),
          histogram(core.histogram(trial.sortedDifferences, 240, [lower, upper]), {
            role: 'wrong',
            label: 'Sorted first (top cut off)',
            opacity: 0.8,
          }),
          density(difference, { role: 'exact', label: 'Exact' }),
          rule({ x: 0 }, { role: 'muted', width: 1 }),
        ],
      }),
      chart({
        title: `The answers of ${format(runs)} runs`,
        description: 'Unsorted runs all land near the true probability. Sorted runs do not.',
        height: 'short',
        x: { label: 'Reported P(A > B)', min: 0, max: 1 },
        y: { label: 'Density' },
        layers: [
          histogram(core.histogram(trial.shares, 25, [0, 1]), {
            role: 'posterior',
            label: 'As drawn',
          }),
          histogram(core.histogram(trial.sortedShares, 25, [0, 1]), {
            role: 'wrong',
            label: 'Sorted first',
          }),
          rule({ x: truth }, { role: 'exact', label: 'Exact' }),
        ],
      }),
      stats(
        ['Exact P(A > B)', truth, 'exact'],
        ['This run, as drawn', trial.shares.at(-1), 'posterior'],
        ['This run, sorted first', trial.sortedShares.at(-1), 'wrong'],
      ),
    ];
  },
});
