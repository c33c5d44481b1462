// npm run calibrate -- [--replications N] [--seed N] [--only part-of-a-name]
import { buildWasm } from './cmake.ts';
import { run, task } from './shell.ts';

await task(async () => {
  await buildWasm(['core', 'engine']);
  await run('tsx', ['tests/calibration/main.ts', ...process.argv.slice(2)]);
});
