import {
  type Choices,
  faster,
  overSeeds,
  peerFigure,
  type Row,
  show,
  steady,
  warm,
} from '../measure.ts';
import { loadModel, type Model, type Sample } from '../models.ts';
import { leastEss, sampleOurs, summariesOf } from '../ours.ts';
import { sampleJags } from '../peers/jags.ts';
import { sampleStan } from '../peers/stan.ts';

/**
 * The largest gap between two samplers' posterior means, in Monte Carlo standard errors. A slow
 * direction leaks into every parameter too faintly for its own ESS to show, so the least ESS serves all.
 */
function disagreement(ours, theirs): number {
  const [ourEss, theirEss] = [leastEss(ours), leastEss(theirs)];
  const gaps = [...ours].map(([name, { mean, sd }]) => {
    const other = theirs.get(name) ?? theirs.get(`${name}[1]`);
    return Math.abs(mean - other.mean) / (sd * Math.sqrt(1 / ourEss + 1 / theirEss));
  });
  return Math.max(...gaps);
}

async function race(model: Model, choices: Choices) {
  const lengths = (seed: number) => ({ seed, warmup: model.warmup, draws: model.draws });
  warm(() => sampleOurs(model, lengths(0)));
  // One chain that lingers in a narrow part of the posterior would understate its own error.
  const reference = summariesOf(
    ...[0, 101, 102, 103].map((seed) => sampleOurs(model, lengths(seed))),
  );
  let gap = 0;
  const rate = (sample: Sample): number => {
    const summaries = summariesOf(sample);
    gap = Math.max(gap, disagreement(reference, summaries));
    return leastEss(summaries) / sample.seconds;
  };
  const ours = await overSeeds(choices.seeds, (seed) =>
    rate(sampleOurs(model, lengths(seed), steady)),
  );
  const jags = (glm: boolean) =>
    peerFigure(choices, 'jags', (seed) => rate(sampleJags(model, lengths(seed), glm)));
  const peers = {
    JAGS: await jags(false),
    'with glm': await jags(true),
    CmdStan: await peerFigure(choices, 'stan', async (seed) =>
      rate(await sampleStan(model, lengths(seed))),
    ),
  };
  const row = faster(`ESS per second, ${model.name}`, ours, peers, 2);
  if (gap < 5) return row;
  return { ...row, figure: `${row.figure}; means differ by ${show(gap)} errors`, met: false };
}

export async function* workbench(choices: Choices): AsyncIterable<Row> {
  const logs = [];
  for (const name of choices.models) {
    const row = await race(loadModel(name), choices);
    if (row.ratio !== undefined) logs.push(Math.log(row.ratio));
    yield row;
  }
  if (logs.length === 0) return;
  const mean = Math.exp(logs.reduce((sum, log) => sum + log) / logs.length);
  const what = `ESS per second, geometric mean of ${logs.length} models`;
  yield { what, figure: `**${show(mean, '×')}**`, target: 'at least 5×', met: mean >= 5 };
}
