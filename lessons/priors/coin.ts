import { core, type Law, type Update } from '#workbook';

export interface Spins {
  /** The prior probability that the coin favours heads. */
  weight: number;
  heads: number;
  spins: number;
}

export const favoursHeads = { kind: 'beta', a: 20, b: 5 } as const;
export const favoursTails = { kind: 'beta', a: 5, b: 20 } as const;

export function eitherWay(weight: number): Law {
  return {
    kind: 'mixture',
    weights: [weight, 1 - weight],
    components: [favoursHeads, favoursTails],
  };
}

export function afterSpins(prior: Law, { heads, spins }: Spins): Update {
  return core.update(prior, { kind: 'binomial', trials: spins }, [heads]);
}

export function weightsOf(mixture: Law): number[] {
  return core.describe(mixture).parameters.map(({ value }) => value);
}
