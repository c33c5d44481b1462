// Installs the npm packages unless they match the lock file. Plain JavaScript, because it runs
// before anything that could read TypeScript is there.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

if (process.versions.node.localeCompare('20.6', 'en', { numeric: true }) < 0) {
  console.error(
    `Node 20.6 or later is needed, not ${process.version}: get it at https://nodejs.org`,
  );
  process.exit(1);
}

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
  console.error('▸ Installing npm packages');
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts', {
    shell: true,
    stdio: 'inherit',
  });
  process.exit(status ?? 1);
}
