// npm test -- [core] [node] [browser]
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { chromium } from './browser.ts';
import { buildNative } from './cmake.ts';
import { environment } from './conda.ts';
import { announce, root, run, task } from './shell.ts';

const asked = process.argv.slice(2);
const wanted = (suite: string): boolean => asked.length === 0 || asked.includes(suite);
const jobs = `${availableParallelism()}`;

function testFiles(suite: string): string[] {
  const names = readdirSync(join(root, 'tests', suite)).filter((name) => name.endsWith('.test.ts'));
  return names.map((name) => join('tests', suite, name));
}

await task(async () => {
  const env = wanted('browser') ? { CHROMIUM: await chromium() } : {};
  if (wanted('core')) {
    await buildNative();
    announce('Testing the core natively');
    const ctest = join(await environment('compilers'), 'bin', 'ctest');
    await run(ctest, ['--test-dir', 'build/native', '--output-on-failure', '--parallel', jobs]);
  }
  const files = ['node', 'browser'].filter(wanted).flatMap(testFiles);
  if (files.length === 0) return;
  await run('tsx', ['scripts/build.ts']);
  announce('Testing under Node and in the browser');
  await run('tsx', ['--test', '--test-reporter=spec', `--test-concurrency=${jobs}`, ...files], env);
});
