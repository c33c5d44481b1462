import { at, core, dataset, type Numbers } from '#workbook';
import { type Category, categoryKeys, type Days, type Stream, variables } from './categories.ts';

const year = 365;
const saleShare = 0.1;
/** For ordinary and then sale days: the chance of any takings, and their median if there are some. */
const truth = {
  merchandise: { chance: [0.9, 0.98], median: [180, 420], sdLog: 0.8 },
  bikes: { chance: [0.3, 0.5], median: [7500, 7000], sdLog: 0.5 },
  repairs: { chance: [0.8, 0.8], median: [450, 450], sdLog: 0.9 },
};

export function simulateYear(seed: number): Days {
  let stream = 0;
  const flags = (p: number): Float64Array =>
    core.draw({ kind: 'bernoulli', p }, year, seed, stream++);
  const sale = [...flags(saleShare)];
  const takings = (category: Category): number[] => {
    const { chance, median, sdLog } = truth[category];
    const eitherWay = chance.map((p, kind) => {
      const law = { kind: 'logNormal', meanLog: Math.log(at(median, kind)), sdLog } as const;
      const amounts = core.draw(law, year, seed, stream++);
      return flags(p).map((any, day) => any * Math.ceil(at(amounts, day)));
    });
    return sale.map((kind, day) => at(eitherWay[kind] ?? [], day));
  };
  return {
    merchandise: takings('merchandise'),
    bikes: takings('bikes'),
    repairs: takings('repairs'),
    sale,
  };
}

export const courseSeed = 1;

export const daysControl = dataset({
  label: 'Daily takings',
  variables,
  get value() {
    return simulateYear(courseSeed);
  },
  source: 'Simulated.',
  shared: true,
  check({ sale }) {
    if (sale.includes(0) && sale.includes(1)) return undefined;
    return `These data have no ${sale.includes(0) ? 'sale' : 'ordinary'} days. Mark each sale day 1 or yes, and each other day 0 or no.`;
  },
});

/** The takings on the days of one kind. */
export type Takings = Record<Stream, Numbers>;

export const kinds = [
  { key: 'ordinary', label: 'Ordinary days', role: 'series1' },
  { key: 'sale', label: 'Sale days', role: 'series2' },
] as const;

export type ByKind<T> = Record<'ordinary' | 'sale', T>;

export function split(days: Days): ByKind<Takings> {
  const takings = (flag: number): Takings => {
    const [merchandise = [], bikes = [], repairs = []] = categoryKeys.map((category) =>
      Float64Array.from(days[category].filter((_, day) => days.sale[day] === flag)),
    );
    return { merchandise, bikes, repairs, total: core.rowTotals([merchandise, bikes, repairs]) };
  };
  return { ordinary: takings(0), sale: takings(1) };
}
