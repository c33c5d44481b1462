import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { environment } from './conda.ts';
import { root, run, TaskError } from './shell.ts';

/**
 * Every file is read as the wasm build reads it, since the bindings compile no other way. The
 * compilation database is of no use here: its precompiled header belongs to another Clang.
 */
async function flags(): Promise<string[]> {
  const compilers = await environment('compilers');
  const sysroot = join(compilers, 'lib/emscripten-4.0.9/cache/sysroot');
  const system = [
    `${sysroot}/include/compat`,
    `${compilers}/include`,
    `${compilers}/include/eigen3`,
  ];
  return [
    '-std=c++20',
    '--target=wasm32-emscripten',
    `--sysroot=${sysroot}`,
    '-fwasm-exceptions',
    '-DEIGEN_DONT_VECTORIZE',
    '-Iwasm',
    '-Itests/core',
    ...system.map((folder) => `-isystem${folder}`),
  ];
}

/** Runs clang-tidy on `files`. The wasm build must have run once, to set up Emscripten's headers. */
export async function tidy(bin: string, files: string[]): Promise<void> {
  const common = await flags();
  const header = 'build/tidy.pch';
  mkdirSync(join(root, 'build'), { recursive: true });
  await run(join(bin, 'clang-22'), [
    ...common,
    '-fpch-instantiate-templates',
    '-xc++-header',
    'wasm/precompiled.hpp',
    '-o',
    header,
  ]);
  const failed: string[] = [];
  const queue = files.values();
  const work = async (): Promise<void> => {
    for (const file of queue) {
      const args = ['--quiet', file, '--', ...common, '-include-pch', header];
      await run(join(bin, 'clang-tidy'), args).catch(() => failed.push(file));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new TaskError(`clang-tidy found faults in ${failed.join(', ')}`);
}
