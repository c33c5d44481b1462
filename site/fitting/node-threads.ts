import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { runChain } from './chain.ts';
import { type ChainMessage, failure, type Thread } from './threads.ts';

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

/** Starting a worker takes longer than a small fit, so one that is free waits a while for the next. */
const idle = new Map<Worker, NodeJS.Timeout>();
const idleMilliseconds = 2000;

function hire(): Worker {
  for (const [worker, timer] of idle) {
    idle.delete(worker);
    clearTimeout(timer);
    worker.ref();
    return worker;
  }
  // Flags such as --input-type describe the caller's script and would stop a worker from starting.
  return new Worker(new URL(import.meta.resolve('#chain-worker')), { execArgv: [] });
}

function rest(worker: Worker): void {
  const dismiss = (): void => {
    idle.delete(worker);
    worker.terminate();
  };
  worker.removeAllListeners('message').removeAllListeners('error').unref();
  idle.set(worker, setTimeout(dismiss, idleMilliseconds).unref());
}

export function workerThread(): Thread {
  const worker = hire();
  let briefed = false;
  let free = false;
  return {
    run(job, receive): void {
      free = false;
      worker.removeAllListeners('message').on('message', (message: ChainMessage) => {
        free = message.kind === 'finished';
        receive(message);
      });
      worker.removeAllListeners('error').on('error', (error) => receive(failure(error)));
      // A thread serves one run, so the model and its data need to be sent only once.
      worker.postMessage(briefed ? { settings: job.settings } : job);
      briefed = true;
    },
    close: () => (free ? rest(worker) : void worker.terminate()),
  };
}
