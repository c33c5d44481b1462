import { parseArgs } from 'node:util';
import { chainsFromTable } from '../checker/from-table.ts';
import { checkChains } from '../checker/node.ts';
import { isProblem } from '../checker/problems.ts';
import { InputError } from '../engine/instantiate.ts';
import { readTableFile } from '../tables/index.ts';
import { soleArgument } from './arguments.ts';
import { fromFile } from './input.ts';

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { json: { type: 'boolean' } },
    allowPositionals: true,
  });
  const [problem = '', ...rest] = positionals;
  if (!isProblem(problem)) {
    throw new InputError('Name the exercise (pumps, beetles or urn) and then the file of draws.');
  }
  const path = soleArgument(rest, 'a CSV file of draws');
  const chains = await fromFile(path, async (bytes) =>
    chainsFromTable(problem, await readTableFile(path, bytes)),
  );
  const { verdict, findings, bug = null, effectiveDraws = null } = checkChains(problem, chains);
  console.log(
    values.json
      ? JSON.stringify({ verdict, findings, bug, effectiveDraws }, null, 2)
      : [`Verdict: ${verdict}`, ...findings.map((finding) => `- ${finding}`)].join('\n'),
  );
}
