import { core, figure, percent, seed, slider, stats } from '#workbook';
import { extent, ladder } from '../shared/ladder.ts';

export default figure({
  controls: {
    uses: slider({ label: 'Times the data are used', value: 2, min: 1, max: 10, whole: true }),
    seed: seed(),
  },
  view(values) {
    const run = (uses: number): ReturnType<typeof core.repeatExperiment> =>
      core.repeatExperiment(
        { standardError: 1, mass: 0.95, uses },
        { mean: 0, sd: 0 },
        40,
        values.seed,
      );
    const [once, again] = [run(1), run(values.uses)];
    const name = ['Once', 'Twice'][values.uses - 1] ?? `${values.uses} times`;
    return [
      ladder('Once', once, 'posterior', extent(once)),
      ladder(name, again, 'posterior', extent(once)),
      stats(
        ['Long-run hits, used once', percent(once.coverage)],
        [`Used ${name.toLowerCase()}`, percent(again.coverage), 'wrong'],
      ),
    ];
  },
});
