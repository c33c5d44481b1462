import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { runChain } from './chain.ts';
import { failure, type Thread } from './threads.ts';

/** Runs chains on the caller's thread, and lets its other work in between chunks. */
export function ownThread(): Thread {
  let closed = false;
  return {
    async run(job, receive): Promise<void> {
      try {
        for (const event of runChain(job)) {
          receive(event);
          await setImmediate();
          if (closed) return;
        }
      } catch (error) {
        receive(failure(error));
      }
    },
    close(): void {
      closed = true;
    },
  };
}

export function workerThread(): Thread {
  // Flags such as --input-type describe the caller's script and would stop a worker from starting.
  const worker = new Worker(new URL(import.meta.resolve('#chain-worker')), { execArgv: [] });
  let briefed = false;
  return {
    run(job, receive): void {
      worker.removeAllListeners('message').on('message', receive);
      worker.removeAllListeners('error').on('error', (error) => receive(failure(error)));
      // A thread serves one run, so the model and its data need to be sent only once.
      worker.postMessage(briefed ? { settings: job.settings } : job);
      briefed = true;
    },
    close: () => void worker.terminate(),
  };
}
