import { parentPort } from 'node:worker_threads';
import '../engine/node-engine.ts';
import type { ChainJob } from './chain.ts';
import { serveJob } from './threads.ts';

parentPort?.on('message', (job: ChainJob) =>
  serveJob(job, (message, transfer) => parentPort?.postMessage(message, transfer)),
);
