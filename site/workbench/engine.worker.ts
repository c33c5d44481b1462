import { expose } from 'comlink';
import {
  type CatalogueEntry,
  engine,
  type PointwiseTotal,
  type PredictiveAccuracy,
  startEngine,
} from '../engine/engine.ts';
import type { ChainJob } from '../fitting/chain.ts';
import { serveJob } from '../fitting/threads.ts';
import { inspect } from './inspection.ts';

const api = {
  start: startEngine,
  catalogue: (): CatalogueEntry[] => engine.catalogue(),
  inspect,
  accuracy: (chains: Float64Array[], observations: number): PredictiveAccuracy =>
    engine.predictiveAccuracy(chains, observations),
  compare: (pointwise: Float64Array[]): PointwiseTotal[] => engine.compareFits(pointwise),
  run: (job: ChainJob, port: MessagePort): void =>
    serveJob(job, (message, buffers) => port.postMessage(message, buffers)),
};

export type EngineWorker = typeof api;

expose(api);
