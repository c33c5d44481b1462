/** A line of the report. `met` is left out where there is no target or no complete comparison. */
export interface Row {
  what: string;
  figure: string;
  target?: string;
  met?: boolean;
}

export interface Choices {
  models: string[];
  peers: string[];
  /** All of them, if left out. */
  lessons?: string[];
  seeds: number[];
}

export type Section = (choices: Choices) => AsyncIterable<Row>;

/** A result, with the CPU seconds that all of this process's threads spent on it. */
export function timed<T>(work: () => T): [T, number] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

/** Waits until V8's compiler threads, whose time would count as ours, have gone quiet. */
function settle(): void {
  const pause = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
  while (timed(pause)[1] > 0.002);
}

/** The results of repeating some work, once at least, until it has taken `budget` CPU seconds. */
function repeated<T>(work: () => T, budget: number): T[] {
  const results = [];
  for (let spent = 0; spent < budget; ) {
    const [result, seconds] = timed(work);
    results.push(result);
    spent += seconds;
  }
  return results;
}

/** Gives V8 the time to optimise what some work uses, and returns a result of that work. */
export function warm<T>(work: () => T): T {
  const [result] = repeated(work, 1);
  settle();
  return result;
}

/** A time that one garbage collection or late optimisation cannot spoil, however short the job. */
export function steady(seconds: () => number): number {
  return median(repeated(seconds, 0.3));
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function overSeeds(
  seeds: number[],
  measure: (seed: number) => number | Promise<number>,
): Promise<number> {
  const values = [];
  for (const seed of seeds) values.push(await measure(seed));
  return median(values);
}

/** A figure, or the reason why there is none. */
export type Outcome = number | Error;

export async function attempt(measure: () => Promise<number>): Promise<Outcome> {
  return measure().catch((error: Error) => error);
}

export async function peerFigure(
  { peers, seeds }: Choices,
  peer: string,
  measure: (seed: number) => number | Promise<number>,
): Promise<Outcome> {
  if (!peers.includes(peer)) return new Error('not chosen');
  return attempt(() => overSeeds(seeds, measure));
}

export function show(value: Outcome, unit = ''): string {
  if (value instanceof Error) return `missing (${value.message})`;
  return value.toLocaleString('en-GB', { maximumSignificantDigits: 3 }) + unit;
}

export function under(what: string, value: number, limit: number, unit: string, note = ''): Row {
  return {
    what,
    figure: show(value, unit) + (note && ` (${note})`),
    target: `under ${limit}${unit}`,
    met: value < limit,
  };
}

/** Our rate over the best of the peers'. There is no verdict unless every peer ran. */
export function faster(
  what: string,
  ours: number,
  peers: Record<string, Outcome>,
  least: number,
): Row & { ratio?: number } {
  const rates = Object.values(peers).filter((rate) => typeof rate === 'number');
  const list = Object.entries({ ours, ...peers }).map(([name, rate]) => `${name} ${show(rate)}`);
  const row = { what, figure: list.join('; '), target: `at least ${least}×` };
  if (rates.length < Object.keys(peers).length) return row;
  const ratio = ours / Math.max(...rates);
  return { ...row, figure: `**${show(ratio, '×')}** (${row.figure})`, met: ratio >= least, ratio };
}

/** Judges the largest of several values, and names the three largest. */
export function worst(what: string, values: Map<string, number>, limit: number, unit: string): Row {
  const ranked = [...values].sort((a, b) => b[1] - a[1]);
  const all = ranked.map(([, value]) => value);
  const note = [
    ranked
      .slice(0, 3)
      .map(([name, value]) => `${name} ${show(value)}`)
      .join(', '),
    `median ${show(median(all))}`,
    `${all.filter((value) => value >= limit).length} of ${all.length} over`,
  ];
  return under(what, all[0], limit, unit, note.join('; '));
}
