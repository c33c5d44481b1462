import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { environment } from './conda.ts';
import { announce, root, run, TaskError } from './shell.ts';

async function build(
  name: string,
  configure: (bin: string) => [program: string, ...args: string[]],
  targets: string[],
  settings: NodeJS.ProcessEnv = {},
): Promise<void> {
  const prefix = await environment('compilers');
  const bin = join(prefix, 'bin');
  const folder = join('build', name);
  const env = {
    PATH: [bin, process.env.PATH].join(delimiter),
    ...settings,
  };
  if (!existsSync(join(root, folder, 'build.ninja'))) {
    const [program, ...args] = configure(bin);

    await run(program, [...args, '-B', folder, '-G', 'Ninja', `-DBAYES_LIBRARIES=${prefix}`], env);
  }
  await run('cmake', ['--build', folder, '--', ...targets], env);
}

/** Builds the WebAssembly modules into build/wasm, with the Emscripten in `EMSCRIPTEN` if set. */
export async function buildWasm(targets: string[] = []): Promise<void> {
  const own = process.env.EMSCRIPTEN;
  if (own && !existsSync(join(own, 'emcmake'))) {
    throw new TaskError(`EMSCRIPTEN must name the folder that holds emcmake, but is ${own}`);
  }
  const settings = own ? {} : { EM_BINARYEN_ROOT: await environment('binaryen') };
  announce('Compiling the core to WebAssembly');
  await build(
    'wasm',
    (bin) => [join(own ?? bin, 'emcmake'), 'cmake', `-DBAYES_NODE=${process.execPath}`],
    targets,
    settings,
  );
}

/** Builds the core and its tests into build/native, under ASan and UBSan. */
export async function buildNative(targets: string[] = []): Promise<void> {
  announce('Compiling the core natively');
  await build(
    'native',
    (bin) => ['cmake', `-DCMAKE_CXX_COMPILER=${join(bin, 'clang++')}`],
    targets,
  );
}
