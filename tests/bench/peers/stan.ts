import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { jsonFile, type Lengths, type Model, type Sample } from '../models.ts';
import { processSeconds, scratch } from './programs.ts';
import { compileStan } from './stan-compiler.ts';

/** The monitored columns of CmdStan's output, with `b.1.2` renamed `b[1,2]`. */
function readColumns(path: string, monitor: string[]): Sample['columns'] {
  const options = { comments: '#', skipEmptyLines: true };
  const [headings, ...rows] = Papa.parse<string[]>(readFileSync(path, 'utf8'), options).data;
  const columns = new Map();
  for (const [i, heading] of headings.entries()) {
    const [name, ...indices] = heading.split('.');
    if (!monitor.includes(name)) continue;
    const values = Float64Array.from(rows, (row) => Number(row[i]));
    columns.set(indices.length > 0 ? `${name}[${indices}]` : name, values);
  }
  return columns;
}

/**
 * CmdStan is charged for neither reading nor writing: the chain is timed with its output thinned
 * away, less a run of no iterations, and is then repeated from the same seed for its draws.
 */
export async function sampleStan(model: Model, { seed, warmup, draws }: Lengths): Promise<Sample> {
  const program = await compileStan(model.folder);
  const path = join(scratch, 'stan.csv');
  const known = Object.entries(model.data).filter(([, value]) => ![value].flat().includes(null));
  const files = [
    ...['data', `file=${jsonFile('stan', Object.fromEntries(known))}`],
    `init=${jsonFile('stan-starts', model.starts.stan ?? {})}`,
    ...['random', `seed=${seed}`, 'output', `file=${path}`, 'refresh=0'],
  ];
  const run = (...settings: string[]) => processSeconds(program, ['sample', ...settings, ...files]);
  const lengths = [`num_warmup=${warmup}`, `num_samples=${draws}`];
  const overhead = run('num_warmup=0', 'num_samples=0', 'adapt', 'engaged=0');
  const seconds = run(...lengths, `thin=${draws}`) - overhead;
  run(...lengths);
  return { columns: readColumns(path, model.monitor), compile: Number.NaN, seconds };
}
