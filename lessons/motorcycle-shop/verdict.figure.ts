import { chart, choice, core, figure, line, seed, slider, stats } from '#workbook';
import { categoryKeys, type Days, streams } from './categories.ts';
import { daysControl, kinds, split } from './days.ts';
import { beliefs, draws, gammaBeliefs, priorControls } from './model.ts';
import { chance, dollars } from './money.ts';

function firstOf({ merchandise, bikes, repairs, sale }: Days, count: number): Days {
  return {
    merchandise: merchandise.slice(0, count),
    bikes: bikes.slice(0, count),
    repairs: repairs.slice(0, count),
    sale: sale.slice(0, count),
  };
}

export default figure({
  controls: {
    stream: choice({ label: 'Takings from', value: 'total', options: streams }),
    used: slider({ label: 'Days used (%)', value: 100, min: 0, max: 100, whole: true }),
    days: daysControl,
    shape: slider({
      label: 'Shape s of the amounts',
      value: 2,
      min: 0.5,
      max: 10,
      log: true,
      more: true,
    }),
    guesses: priorControls.guesses,
    weight: priorControls.weight,
    seed: { ...seed(), more: true },
  },

  async view({ stream, used, days, shape, guesses, weight, seed }, { compute }) {
    const takings = split(firstOf(days, Math.round((days.sale.length * used) / 100)));
    const prior = { guesses, weight };
    const chosen = <T>(parts: T[]): T[] =>
      parts.filter((_, i) => stream === 'total' || stream === categoryKeys[i]);
    const simulate = async (
      kind: (typeof kinds)[number],
      i: number,
    ): Promise<typeof kind & { mean: number; draws: Float64Array; next: Float64Array }> => ({
      ...kind,
      ...(await compute.expectedTotal(
        chosen(gammaBeliefs(prior, shape, takings[kind.key])),
        draws,
        seed,
        i,
      )),
      next: await compute.drawHurdleTotal(
        chosen(beliefs(prior, takings[kind.key])),
        draws,
        seed,
        i,
      ),
    });
    const [ordinary, sale, before] = await Promise.all([
      simulate(kinds[0], 0),
      simulate(kinds[1], 1),
      compute.expectedTotal(chosen(gammaBeliefs(prior, shape)), draws, seed, 2),
    ]);
    const max = Math.max(
      ...[ordinary, sale].map((kind) => 1.1 * (core.sampleQuantiles(kind.draws, [0.99])[0] ?? 0)),
    );
    const curve = (values: Float64Array): Parameters<typeof line>[0] =>
      core.kernelDensity(values, [0, max]);
    return [
      chart({
        title: `${streams[stream]}: long-run average takings`,
        description:
          'The prior and the two posteriors of the average. The one for sale days is wider, as there are fewer of them.',
        x: { label: 'Average takings (dollars a day)', min: 0, max },
        y: { label: 'Density', bare: true },
        layers: [
          line(curve(before.draws), { role: 'prior', label: 'Prior' }),
          ...[ordinary, sale].map(({ draws: values, role, label, mean }) =>
            line(curve(values), { role, label: `${label}, mean ${dollars(mean)}`, fill: true }),
          ),
        ],
      }),
      stats(
        [
          'The sale-day average is higher',
          chance(core.proportionAbove(sale.draws, ordinary.draws)),
          'posterior',
        ],
        [
          'One sale day beats one ordinary day',
          chance(core.proportionAbove(sale.next, ordinary.next)),
          'predictive',
        ],
        [
          'The ordinary day wins',
          chance(core.proportionAbove(ordinary.next, sale.next)),
          'predictive',
        ],
      ),
    ];
  },
});
