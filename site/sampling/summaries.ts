// A sampler's draws as numbers and words.
import { type ConvergenceWarning, core, type ExactMarginal, type Summary } from '../engine/core.ts';
import { csvButton, note, type Panel, table } from '../figures/panels.ts';
import { type Estimate, estimate, format, type Quantity } from '../page/format.ts';

/** For each chain, a column for each parameter. */
export type Draws = Float64Array[][];

const none = new Float64Array();

/** One parameter's draws in one chain. */
export function column(draws: Draws, parameter: number, chain = 0): Float64Array {
  return draws[chain]?.[parameter] ?? none;
}

/** One parameter's draws from every chain, end to end. */
export function pooled(draws: Draws, parameter: number): Float64Array {
  const { length } = column(draws, parameter);
  const all = new Float64Array(length * draws.length);
  for (const chain of draws.keys()) all.set(column(draws, parameter, chain), chain * length);
  return all;
}

const headings = { mean: 'Mean', sd: 'Sd', lower: '2.5%', median: 'Median', upper: '97.5%' };
const statistics = Object.keys(headings) as (keyof typeof headings)[];

/** Each statistic with its Monte Carlo error, which decides how many digits are shown. */
export function estimates(summary: Summary): Record<keyof typeof headings, Estimate> {
  return {
    mean: estimate(summary.mean, summary.mcseMean),
    sd: estimate(summary.sd, summary.mcseSd),
    lower: estimate(summary.lower, summary.mcseLower),
    median: estimate(summary.median, summary.mcseMedian),
    upper: estimate(summary.upper, summary.mcseUpper),
  };
}

export function lagOne(values: Float64Array): Estimate | undefined {
  const value = core.autocorrelation(values, 1)?.[1];
  if (value === undefined) return undefined;
  return estimate(value, core.correlationError(values.subarray(1), values.subarray(0, -1)));
}

/** The correlation of two parameters over every chain. Undefined if one of them never changes. */
export function correlationOf(draws: Draws, first: number, second: number): Estimate | undefined {
  const [a, b] = [pooled(draws, first), pooled(draws, second)];
  const value = core.correlation([[a, b]])?.[0]?.[1];
  return value === undefined ? undefined : estimate(value, core.correlationError(a, b));
}

export function formatEss(ess: number | undefined): string {
  return format(ess && Math.round(ess));
}

export function formatRhat(rhat: number | undefined): string {
  return rhat === undefined || rhat >= 100 ? format(rhat, 3) : rhat.toFixed(3);
}

export interface SummaryOptions {
  title?: string;
  /** Each gets a row under its parameter's. */
  exact?: readonly ExactMarginal[] | undefined;
  /** Parameters to pick out, from 0. */
  highlight?: readonly number[];
}

export function summaryTable(
  names: readonly string[],
  summaries: readonly Summary[],
  { title = 'Posterior summary', exact, highlight = [] }: SummaryOptions = {},
): Panel {
  const rows = summaries.flatMap((summary, j): Quantity[][] => {
    const values = estimates(summary);
    const drawn = [
      names[j],
      ...statistics.map((key) => values[key]),
      formatEss(summary.essBulk),
      formatRhat(summary.rhat),
    ];
    const truth = exact?.[j];
    return truth
      ? [drawn, ['exact', ...statistics.map((key) => truth[key] ?? Infinity), '', '']]
      : [drawn];
  });
  const columns = ['', ...Object.values(headings), 'ESS', 'R-hat'];
  return table({ title, columns, rows, highlight: highlight.map((j) => (exact ? 2 * j : j)) });
}

/** What `core.convergenceWarnings` gives, or a word that it found nothing. */
export function warningNote(warnings: readonly ConvergenceWarning[]): Panel {
  const [gravest, ...others] = warnings;
  if (!gravest)
    return note('R-hat and the effective sample sizes show no sign of trouble.', 'good');
  const alike = others.filter(({ kind }) => kind === gravest.kind);
  return note(
    [gravest, ...alike]
      .map(({ message }) => message)
      .concat(gravest.nextStep)
      .join(' '),
    'warning',
  );
}

/** Saves draws as a CSV file that R's `posterior` can read. */
export function drawsButton(file: string, names: readonly string[], draws: Draws): Panel {
  return csvButton('Save these draws as CSV', file, async () => {
    const { drawLines } = await import('../tables/draws.ts');
    const parameters = names.map((name, j) => ({
      name,
      chains: draws.map((_, chain) => column(draws, j, chain)),
    }));
    return new Blob([...drawLines(parameters)]);
  });
}
