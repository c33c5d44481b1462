import wasm from '#wasm/core.wasm';
import type { CoreWorker } from './core.worker.ts';
import source from './core.worker.ts?source';
import { workerPool } from './worker-pool.ts';

const size = Math.min(4, Math.max(2, navigator.hardwareConcurrency));

/** Runs a job on a worker that holds the core. */
export const onWorker = workerPool<CoreWorker>(source, wasm, size);
