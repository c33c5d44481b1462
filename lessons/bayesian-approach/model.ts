import { core, type Law } from '#workbook';

/** Health centres per 10,000 people. */
export const neighbours = [82, 88, 75, 97, 98, 100, 102, 105, 103, 89, 98, 90, 101, 100];
export const ratePer = 10_000;

/** The beta prior with the quoted odds against, worth `weight` flights. */
export function navigator(odds: number, weight: number): Law {
  return { kind: 'beta', a: weight / (odds + 1), b: (weight * odds) / (odds + 1) };
}

export function nextFlight(prior: Law, successes: number, failures: number): number {
  const trials = successes + failures;
  const posterior =
    trials > 0 ? core.update(prior, { kind: 'binomial', trials }, [successes]).posterior : prior;
  return core.describe(posterior).mean ?? Number.NaN;
}

/** The law of the number of heads from a fair coin, under each plan. */
export function fairHeads(heads: number, tails: number): Record<'fixed' | 'stopped', Law> {
  return {
    fixed: { kind: 'binomial', trials: heads + tails, p: 0.5 },
    stopped: { kind: 'negativeBinomial', size: tails, p: 0.5 },
  };
}

export function pValue(law: Law, heads: number): number {
  return core.probabilityBetween(law, heads, Infinity);
}
