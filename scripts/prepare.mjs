// npm runs this before it packs the project, as it does for an install from a path or a git URL.
// It also runs after a plain install of the project's own packages, which needs no build.
import { spawnSync } from 'node:child_process';

const { INIT_CWD, npm_command: command = '', npm_config_global: global } = process.env;
const ownInstall = INIT_CWD === process.cwd() && ['install', 'ci'].includes(command) && !global;
// npm 10 runs this script even when told to run none.
if (!ownInstall && process.env.npm_config_ignore_scripts !== 'true') {
  // A package is made to be handed on, so its site leaves out data/private.
  const env = { ...process.env, BAYES_PACKING: '1' };
  // Standard output belongs to npm, which prints the tarball's name there.
  process.exit(
    spawnSync('npm run build', { shell: true, env, stdio: ['ignore', 2, 2] }).status ?? 1,
  );
}
