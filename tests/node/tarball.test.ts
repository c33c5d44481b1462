import { test } from 'node:test';
import { root } from '../../scripts/shell.ts';
import { checkInstalled, emptyProject } from '../installed.ts';

test('the tarball installs and works with no compiler and no network', async (t) => {
  const project = emptyProject(t);
  // Without its scripts, npm packs the build that the other tests are using.
  const tarball = project
    .run('npm', ['pack', '--offline', '--ignore-scripts', '--silent', root])
    .trim();
  project.run('npm', ['install', '--offline', '--no-audit', `./${tarball}`]);
  await checkInstalled(t, project);
});
