import { beetlesModel, beetlesStarts, beetlesVariances } from '#data/beetles.ts';
import {
  autocorrelationChart,
  choice,
  column,
  core,
  type Draws,
  figure,
  formatEss,
  histogramChart,
  pooled,
  type Quantity,
  seed,
  slider,
  stats,
  table,
  traceChart,
  wholeNumbers,
} from '#workbook';
import { names, parameterOptions } from '../shared/beetles/model.ts';
import { diagonal, type Matrix, scaled } from '../shared/matrices.ts';

const target = beetlesModel;
const warmup = 1000;
/** The tuned walk needs this long to arrive from the second start. */
const burnIn = 4000;

function without(first: number, runs: { draws: Float64Array[] }[]): Draws {
  return runs.map(({ draws }) => draws.map((values) => values.subarray(first)));
}

export default figure({
  controls: {
    parameter: choice({
      label: 'Parameter',
      value: '0',
      options: parameterOptions,
    }),
    draws: slider({
      label: 'Draws kept from each chain',
      value: 6000,
      min: 1000,
      max: 50_000,
      whole: true,
      log: true,
    }),
    seed: seed(1),
  },
  async view({ parameter, draws, seed: chosen }, { compute }) {
    const j = Number(parameter);
    const name = names[j] ?? '';
    const states = beetlesStarts.map((position, chain) => ({
      position,
      random: core.randomState(chosen, chain),
    }));
    const walk = async (covariance: Matrix): Promise<Draws> => {
      const sampler = { kind: 'randomWalk', target, covariance } as const;
      const chunks = states.map((state) => compute.advanceChain(sampler, state, burnIn + draws));
      return without(burnIn, await Promise.all(chunks));
    };
    const [exact, plain, ...runs] = await Promise.all([
      compute.doseResponsePosterior(target),
      walk(diagonal(beetlesVariances)),
      ...states.map((state) => compute.runNuts(target, state, warmup, draws)),
    ]);
    const tuned = await walk(scaled(core.covariance(plain), 2));
    const nuts = without(warmup, runs);
    const total = (part: 'gradients' | 'divergences'): number =>
      runs.reduce((sum, run) => sum + run[part], 0);
    const walkCost = beetlesStarts.length * (burnIn + draws);
    const entrants = [
      ['Diagonal walk', plain, walkCost],
      ['Tuned walk', tuned, walkCost],
      ['NUTS', nuts, total('gradients')],
    ] as const;
    const rows = entrants.map(async ([label, chains, cost]): Promise<Quantity[]> => {
      const ess = (await compute.summarise(chains))[j]?.essBulk;
      return [label, cost, formatEss(ess), ess && (1000 * ess) / cost];
    });
    const opening = 150;
    const chains = runs.map((run) => {
      const traces = run.draws.map((values) => ({
        x: wholeNumbers(1, opening),
        y: [...values.subarray(0, opening)],
      }));
      return { draws: run.draws, accepted: [], traces };
    });
    return [
      traceChart({ chains, planned: opening }, j, {
        name,
        title: 'The start of NUTS’s warm-up',
      }),
      histogramChart(pooled(nuts, j), {
        name,
        title: 'NUTS’s draws',
        width: 'half',
        exact: exact.densities[j],
      }),
      autocorrelationChart(
        entrants.map(([label, kept]) => ({ label, values: column(kept, j) })),
        { name, title: 'How fast each sampler forgets', width: 'half', lags: 40 },
      ),
      table({
        title: `What the effective draws of ${name} cost, with the warm-up`,
        columns: ['', 'Evaluations', 'ESS', 'ESS per 1,000'],
        rows: await Promise.all(rows),
        digits: 3,
      }),
      stats(['Divergences after the warm-up', total('divergences')]),
    ];
  },
});
