import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { environment } from '../../../scripts/conda.ts';

/** A folder for this run's files. */
export const scratch = mkdtempSync(join(tmpdir(), 'bayes-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** What a program printed. Throws with its last words if it is missing or fails. */
export function output(program: string, args: string[], env: NodeJS.ProcessEnv = {}): string {
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    encoding: 'utf8',
    env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', ...env },
    maxBuffer: Infinity,
  });
  if (error) throw new Error(`${program} did not start: ${error.message}`);
  if (status === 0) return stdout;
  throw new Error(
    `${program} failed: ${(stderr || stdout).trim().split('\n').slice(-4).join(' ')}`,
  );
}

/** The CPU seconds of a whole process, to the millisecond. */
export function processSeconds(program: string, args: string[]): number {
  const timed = 'TIMEFORMAT="%3U %3S"; { time "$@" >/dev/null 2>&1; } 2>&1';
  const times = output('bash', ['-c', timed, 'bash', program, ...args], { LC_ALL: 'C' });
  const [user, system] = times.split(' ').map(Number);
  return user + system;
}

/** Runs one of the R scripts in this folder, which prints JSON. */
export function rScript(name: string, ...args: unknown[]) {
  return JSON.parse(output('Rscript', [join(import.meta.dirname, name), ...args.map(String)]));
}

let installed: Promise<string> | undefined;

/** The prefix that holds CmdStan and NumPy. */
export function peersPrefix(): Promise<string> {
  installed ??= environment('peers');
  return installed;
}
