import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { columnsOf } from '#site/checker/problems.ts';
import { execute, solution } from './student-code.ts';

const folder = mkdtempSync(join(tmpdir(), 'check-'));
after(() => rmSync(folder, { recursive: true }));
const file = join(folder, 'draws.csv');
const draws = execute('gibbs', solution('gibbs', ['beta = 1 / ', 'beta = '])) as number[][];
writeFileSync(file, [columnsOf.pumps, ...draws].join('\n'));

const check = (...args: string[]) =>
  spawnSync(process.execPath, ['--import', 'tsx', 'site/cli/main.ts', 'check', ...args], {
    encoding: 'utf8',
  });

test('check prints the verdict and its findings as JSON', () => {
  const { status, stdout } = check('pumps', file, '--json');
  const { verdict, findings } = JSON.parse(stdout);
  assert.deepEqual([status, verdict], [0, 'fail']);
  assert.match(findings[0], /1\/β is used for β/);
});

test('check exits with 2 for the wrong exercise’s file', () => {
  const { status, stderr } = check('beetles', file);
  assert.equal(status, 2);
  assert.match(stderr, /draws\.csv: The file must have one column called mu/);
});
