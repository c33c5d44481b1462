import {
  afterBurnIn,
  choice,
  column,
  estimates,
  figure,
  histogramChart,
  seed,
  table,
  toggle,
} from '#workbook';
import { modelControls, modelOf, names, parameterOptions } from '../shared/beetles/model.ts';
import { scaled } from '../shared/matrices.ts';

export default figure({
  controls: {
    drop: toggle({ label: 'Drop the Jacobian', value: false }),
    parameter: choice({ label: 'Parameter', value: '2', options: parameterOptions }),
    seed: { ...seed(), more: true },
    ...modelControls,
  },
  async view(values, { sample, compute }) {
    const model = modelOf(values);
    const j = Number(values.parameter);
    const exact = await compute.doseResponsePosterior(model);
    const target = { ...model, jacobian: !values.drop };
    const sampler = {
      kind: 'randomWalk',
      target,
      covariance: scaled(exact.covariance, 2),
    } as const;
    const run = await sample({
      sampler,
      starts: [exact.mean],
      iterations: 100_000,
      seed: values.seed,
    });
    const draws = column(afterBurnIn(run, 1000).draws, j);
    const drawn = (await compute.summarise([[draws]])).map(estimates);
    const curve = exact.densities[j];
    return [
      histogramChart(draws, {
        name: names[j] ?? '',
        height: 'normal',
        exact: curve,
        range: curve && { lower: Math.min(...curve.x), upper: Math.max(...curve.x) },
      }),
      table({
        columns: ['', '2.5%', 'Median', '97.5%'],
        rows: [...drawn, ...exact.marginals.slice(j, j + 1)].map(({ lower, median, upper }, i) => [
          i ? 'Exact' : 'Draws',
          lower,
          median,
          upper,
        ]),
      }),
    ];
  },
});
