// Each model in tests/models against JAGS 4.3.1, whose summaries tests/models/record.R wrote.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { core, fit } from '#site/library.ts';

// Some 1,400 comparisons, of which none should fail by chance, with errors that are themselves estimates.
const tolerance = 4.5;
const leastEss = 200;
const folder = new URL('../models/', import.meta.url);

function assertAgrees(label, ours, ourError, theirs, theirError) {
  // JAGS writes six digits.
  const allowed =
    tolerance * Math.hypot(ourError ?? 0, theirError) + 1e-5 * Math.abs(theirs) + 1e-12;
  assert.ok(
    Math.abs(ours - theirs) <= allowed,
    `${label} is ${ours}, but ${theirs} ± ${allowed} in JAGS`,
  );
}

for (const entry of readdirSync(folder, { withFileTypes: true }).filter((one) =>
  one.isDirectory(),
)) {
  const read = (file) => {
    const path = new URL(`${entry.name}/${file}`, folder);
    return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
  };
  test(`${entry.name} agrees with JAGS`, async () => {
    const model = read('model.bug');
    const monitor = model.match(/^# monitor: (.*)/)[1].split(' ');
    const reference = JSON.parse(read('jags.json'));
    const options = {
      model,
      monitor,
      data: read('data.json'),
      inits: read('inits.json'),
      threads: 1,
    };
    const { parameters, draws } = await fit({ ...options, draws: 2000 });
    assert.deepEqual(Object.keys(parameters).sort(), Object.keys(reference).sort());

    for (const { name, chains } of draws) {
      const [ours, theirs] = [parameters[name], reference[name]];
      assertAgrees(`The mean of ${name}`, ours.mean, ours.mcseMean, theirs.mean, theirs.mcseMean);
      if (theirs.sd === 0) continue;
      assert.ok(
        ours.sd === 0 || (ours.sd / ours.mcseMean) ** 2 > leastEss,
        `${name} mixes too slowly to compare`,
      );
      const squares = chains.map((chain) => [chain.map((value) => (value - ours.mean) ** 2)]);
      const [{ mean, mcseMean }] = core.summarise(squares);
      assertAgrees(`The variance of ${name}`, mean, mcseMean, theirs.sd ** 2, theirs.mcseVariance);
    }
  });
}
