import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cache } from '../../../scripts/conda.ts';
import { announce } from '../../../scripts/shell.ts';
import { output, peersPrefix } from './programs.ts';

// STAN_NO_RANGE_CHECKS=true would also rebuild CmdStan's main program, which has no such checks.
const flags = [
  'O=3',
  'STANCFLAGS=--O1',
  'CXXFLAGS_OPTIM=-DSTAN_NO_RANGE_CHECKS -DNDEBUG',
  'PRECOMPILED_HEADERS=true',
];

/** The path of a model's executable, which is kept in the cache. */
export async function compileStan(folder: string): Promise<string> {
  const prefix = await peersPrefix();
  const text = readFileSync(join(folder, 'model.stan'), 'utf8');
  const digest = createHash('sha256').update([prefix, flags, text].join()).digest('hex');
  const home = join(cache, 'stan', digest.slice(0, 12));
  const program = join(home, 'model');
  if (existsSync(program)) return program;
  announce(`Compiling ${basename(folder)} with CmdStan (once)`);
  mkdirSync(home, { recursive: true });
  writeFileSync(`${program}.stan`, text);
  const bin = join(prefix, 'bin');
  const compiler = readdirSync(bin).find((name) => /-(?:g|clang)\+\+$/.test(name));
  output(join(bin, 'make'), ['-C', join(bin, 'cmdstan'), ...flags, program], {
    CXX: join(bin, compiler ?? 'c++'),
    PATH: `${bin}:${process.env.PATH}`,
  });
  return program;
}
