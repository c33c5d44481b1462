// npm run bench -- [--sections a,b] [--models a,b] [--peers a,b] [--lessons a,b] [--seeds N]
import { run, task } from './shell.ts';

await task(async () => {
  await run('tsx', ['scripts/build.ts']);
  await run('tsx', ['tests/bench/main.ts', ...process.argv.slice(2)]);
});
