import { parseArgs } from 'node:util';
import '../engine/node.ts';
import { diagnoseDraws } from '../fitting/diagnosis.ts';
import { toReport } from '../fitting/report.ts';
import { soleArgument } from './arguments.ts';
import { drawsFromFile } from './input.ts';
import { printReport } from './print.ts';

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { json: { type: 'boolean' } },
    allowPositionals: true,
  });
  const draws = await drawsFromFile(soleArgument(positionals, 'a CSV file of draws'));
  printReport(toReport(await diagnoseDraws(draws)), values.json);
}
