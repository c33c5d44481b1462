import { join } from 'node:path';
import { root } from '../../scripts/shell.ts';
import { jsonFile, type Model } from './models.ts';
import { output } from './peers/programs.ts';

const reporter =
  'data:text/javascript,import { isMainThread } from "node:worker_threads"; if (isMainThread) ' +
  'process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))';

/** The CPU seconds and peak resident megabytes of the built command, Node's own included. */
export function command(...args: unknown[]): { seconds: number; megabytes: number } {
  const line = [process.execPath, '--import', reporter, join(root, 'dist/lib/cli.js'), ...args];
  // A child inherits its parent's peak memory, so a small shell stands between the two.
  const printed = output('bash', ['-c', '"$@" || exit', 'bash', ...line.map(String)]);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed.trim().split('\n').at(-1));
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: (maxRSS * 1024) / 1e6 };
}

export function fitCommand({ folder, data }: Model, ...options: unknown[]) {
  return command('fit', join(folder, 'model.bug'), '--data', jsonFile('data', data), ...options);
}
