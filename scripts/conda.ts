import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import which from 'which';
import { announce, root, run, TaskError } from './shell.ts';

/** Shared by every checkout, so that a second clone installs nothing again. */
export const cache =
  process.env.BAYES_WORKBOOK_CACHE ?? join(homedir(), '.cache', 'bayes-workbook');

function packageManager(): string {
  const found = [process.env.MAMBA_EXE, 'micromamba', 'mamba', process.env.CONDA_EXE, 'conda'].find(
    (name) => name && which.sync(name, { nothrow: true }),
  );
  if (!found) {
    throw new TaskError(
      'micromamba, mamba or conda is needed to install the compiler: get one at https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
    );
  }
  return found;
}

/** The prefix of the environment that `toolchain/<name>.yml` pins, installed on first use. */
export async function environment(name: string): Promise<string> {
  const file = join(root, 'toolchain', `${name}.yml`);
  const digest = createHash('sha256').update(readFileSync(file)).digest('hex').slice(0, 8);
  const prefix = join(cache, `${name}-${digest}`);
  const complete = join(prefix, '.complete');
  if (!existsSync(complete)) {
    const manager = packageManager();
    announce(`Installing the ${name} into ${prefix} (once)`);
    rmSync(prefix, { recursive: true, force: true });
    await run(manager, ['env', 'create', '--yes', '--prefix', prefix, '--file', file]);
    writeFileSync(complete, '');
  }
  return prefix;
}
