import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { readDataColumns } from '#site/build/data-columns.ts';

test("a lecturer's private file replaces a shipped one, however it was saved", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), 'data-'));
  context.after(() => rmSync(folder, { recursive: true }));
  const [shipped, own] = [join(folder, 'snow.csv'), join(folder, 'private', 'snow.csv')];
  writeFileSync(shipped, 'year,days\n2000,1\n2001,2\n');
  assert.deepEqual(await readDataColumns(shipped), {
    columns: { year: [2000, 2001], days: [1, 2] },
    replaced: false,
  });

  mkdirSync(join(folder, 'private'));
  writeFileSync(own, 'Days;Year\r\n7,5;1990\r\nNA;1991\r\n9;1992\r\n');
  assert.deepEqual(await readDataColumns(shipped), {
    columns: { year: [1990, 1992], days: [7.5, 9] },
    replaced: true,
  });

  writeFileSync(own, 'year,days\n1990,7\n1991,many\n1992,9\n');
  await assert.rejects(readDataColumns(shipped), /snow\.csv: Row 3: “many”/);
});
