import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { core } from '#site/engine/node.ts';
import { engine } from '#site/engine/node-engine.ts';
import { fromObject } from '#site/fitting/json-data.ts';
import { toSentence } from '#site/fitting/problems.ts';
import { timed } from './measure.ts';
import type { Lengths, Model, Sample } from './models.ts';

/** One chain of the wasm engine with its defaults. Finding a start counts as warm-up. */
export function sampleOurs({ folder, data, monitor }: Model, lengths: Lengths): Sample {
  const text = readFileSync(join(folder, 'model.bug'), 'utf8');
  const arrays = fromObject(data);
  const [{ model, errors }, compile] = timed(() => engine.compileModel(text, arrays, {}));
  if (!model) throw new Error(errors.map(toSentence).join(' '));
  const { warmup, draws } = lengths;
  const [{ names, values }, seconds] = timed(() => {
    const settings = { ...lengths, chain: 0, chains: 1, monitors: monitor };
    const { chain, columns } = engine.startChain(model, settings);
    engine.advanceModelChain(chain, warmup);
    const { values } = engine.advanceModelChain(chain, draws);
    chain.delete();
    return { names: columns, values };
  });
  model.delete();
  return { columns: splitColumns(names, values), compile, seconds };
}

/** `values` holds one whole column after another. */
export function splitColumns(names: string[], values: Float64Array): Sample['columns'] {
  const length = values.length / names.length;
  return new Map(names.map((name, i) => [name, values.subarray(i * length, (i + 1) * length)]));
}

export function summariesOf({ columns }: Sample) {
  const summaries = core.summarise([[...columns.values()]]);
  return new Map([...columns.keys()].map((name, i) => [name, summaries[i]]));
}

export function leastEss(summaries: ReturnType<typeof summariesOf>): number {
  return Math.min(...[...summaries.values()].map(({ essBulk }) => essBulk ?? 0));
}
