// npm run fuzz -- [--targets arithmetic,data,model] [--seconds N] [-- libFuzzer's own flags]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { seeds } from '../tests/fuzz/seeds.ts';
import { buildNative } from './cmake.ts';
import { announce, root, run, TaskError, task } from './shell.ts';

const { values, positionals } = parseArgs({
  options: { targets: { type: 'string' }, seconds: { type: 'string', default: '60' } },
  allowPositionals: true,
});

/** The corpus grows in build/fuzz from run to run, and an input that fails is left beside it. */
async function fuzz(target: string): Promise<void> {
  const corpus = join(root, 'build', 'fuzz', target);
  mkdirSync(corpus, { recursive: true });
  for (const [i, text] of (seeds[target] ?? []).entries()) {
    writeFileSync(join(corpus, `seed-${i}`), text);
  }
  announce(`Fuzzing the ${target} for ${values.seconds} seconds`);
  await run(join(root, 'build/native/tests/fuzz', `fuzz_${target}`), [
    `-max_total_time=${values.seconds}`,
    `-artifact_prefix=${corpus}-`,
    '-dict=tests/fuzz/words.dict',
    '-max_len=4096',
    '-mutate_depth=2',
    '-print_funcs=0',
    '-timeout=10',
    '-malloc_limit_mb=64',
    '-entropic_scale_per_exec_time=1',
    '-print_final_stats=1',
    ...positionals,
    corpus,
    'tests/fuzz/findings',
  ]);
}

await task(async () => {
  const known = Object.keys(seeds);
  const targets = values.targets?.split(',') ?? known;
  const unknown = targets.find((target) => !known.includes(target));
  if (unknown !== undefined) {
    throw new TaskError(`There is no target ${unknown}. Choose from ${known.join(', ')}.`);
  }
  if (!/^[1-9]\d*$/.test(values.seconds)) {
    throw new TaskError(`--seconds must be a whole number from 1, not ${values.seconds}.`);
  }
  await buildNative(targets.map((target) => `fuzz_${target}`));
  for (const target of targets) await fuzz(target);
});
