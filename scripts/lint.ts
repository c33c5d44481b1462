// npm run lint -- [--fix] [file...]
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { environment } from './conda.ts';
import { announce, root, run, TaskError, task } from './shell.ts';

const { values, positionals } = parseArgs({
  options: { fix: { type: 'boolean' } },
  allowPositionals: true,
});

function sourceFiles(): string[] {
  const args = ['ls-files', '--cached', '--others', '--exclude-standard', '--', ...positionals];
  const listed = execFileSync('git', args, { cwd: root, encoding: 'utf8' });
  return listed.split('\n').filter((file) => file && existsSync(join(root, file)));
}

async function tidy(program: string, files: string[]): Promise<void> {
  const compilers = await environment('compilers');
  const failed: string[] = [];
  const queue = files.values();
  const work = async (): Promise<void> => {
    for (const file of queue) {
      const database = file.startsWith('wasm/bindings/')
        ? ['-p=build/wasm', ...emscriptenFlags(compilers).map((flag) => `--extra-arg=${flag}`)]
        : ['-p=build/native'];
      await run(program, ['--quiet', ...database, file]).catch(() => failed.push(file));
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failed.length > 0) throw new TaskError(`clang-tidy found faults in ${failed.join(', ')}`);
}

/** What em++ adds to the commands in the compilation database. */
function emscriptenFlags(compilers: string): string[] {
  const sysroot = join(compilers, 'lib/emscripten-4.0.9/cache/sysroot');
  return [
    '--target=wasm32-emscripten',
    `--sysroot=${sysroot}`,
    `-isystem${sysroot}/include/compat`,
  ].concat(['-D__SSE__', '-D__SSE2__', '-Wno-unused-command-line-argument']);
}

await task(async () => {
  const files = sourceFiles();
  const cpp = files.filter((file) => /\.[ch]pp$/.test(file));
  const bin = join(await environment('linters'), 'bin');
  announce('Biome');
  const biome = ['--error-on-warnings', '--no-errors-on-unmatched', ...positionals];
  await run('biome', ['check', ...(values.fix ? ['--write'] : []), ...biome]);
  if (cpp.length < files.length) {
    announce('TypeScript');
    await run('tsc', []);
  }
  if (cpp.length === 0) return;
  announce('clang-format');
  await run(join(bin, 'clang-format'), [...(values.fix ? ['-i'] : ['-n', '--Werror']), ...cpp]);
  announce('clang-tidy');
  await tidy(
    join(bin, 'clang-tidy'),
    cpp.filter((file) => file.endsWith('.cpp')),
  );
});
