import {
  afterBurnIn,
  chart,
  column,
  core,
  formatEss,
  histogramChart,
  type Panels,
  percent,
  points,
  type Run,
  type Sampler,
  stats,
  type Tools,
  traceChart,
} from '#workbook';
import { backdrop, type Landscape } from '../shared/landscapes.ts';

const burnIn = 100;

/** One chain's trace, its cloud over the target, and one margin under the truth. */
export async function explore(
  landscape: Landscape,
  plan: { sampler: Sampler; iterations: number; seed: number },
  { sample, compute }: Pick<Tools<unknown>, 'sample' | 'compute'>,
): Promise<Panels> {
  const { index, name, law } = landscape.watched;
  const range = core.plotRange([law]);
  const trace = (run: Run): Panels => [traceChart(run, index, { name, range })];
  const run = await sample({ ...plan, starts: [[0.5, 0.5]] }, trace);
  const { draws, accepted } = afterBurnIn(run, burnIn);
  const [summary] = await compute.summarise([[column(draws, index)]]);
  const { x, y, contours } = backdrop(landscape);
  const every = Math.ceil(run.iterations / 3000);
  const cloud = { x: core.thin(column(draws, 0), every), y: core.thin(column(draws, 1), every) };
  return [
    ...trace(run),
    chart({
      title: 'Where it has been',
      width: 'half',
      description: 'The draws as a cloud over the target’s contours.',
      x,
      y,
      layers: [...contours, points(cloud, { role: 'data', size: 1, label: 'Draws' })],
    }),
    histogramChart(column(draws, index), {
      title: `${name} alone`,
      name,
      width: 'half',
      height: 'normal',
      range,
      exact: (places) => places.map((place) => core.density(law, place)),
    }),
    stats(
      ['Accepted', percent(core.acceptanceRates(accepted).overall)],
      [`ESS of ${name}`, formatEss(summary?.essBulk), 'posterior'],
    ),
  ];
}
