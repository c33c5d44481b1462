import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/shell.ts';
import { checkInstalled, emptyProject } from '../installed.ts';

test('the last commit installs from a git URL, which compiles it', async (t) => {
  const project = emptyProject(t);
  const commit = project.run('git', ['-C', root, 'rev-parse', 'HEAD'], process.env).trim();
  const url = `git+${pathToFileURL(root)}#${commit}`;
  project.run('npm', ['install', '--no-audit', url], process.env);
  await checkInstalled(t, project);
});
