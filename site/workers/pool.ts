import { type Remote, wrap } from 'comlink';
import wasm from '#wasm/core.wasm';
import { InputError } from '../engine/instantiate.ts';
import type { CoreWorker } from './core.worker.ts';
import source from './core.worker.ts?source';

interface Member {
  worker: Worker;
  api: Remote<CoreWorker>;
  started: Promise<void>;
}

const size = Math.min(4, Math.max(2, navigator.hardwareConcurrency));
const idle: Member[] = [];
const waiting: (() => void)[] = [];
let busy = 0;
let script: string | undefined;

// A page opened from disk may start a worker only from a Blob.
function hire(): Member {
  script ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(script);
  const api = wrap<CoreWorker>(worker);
  return { worker, api, started: api.start(wasm) };
}

async function takeTurn(): Promise<void> {
  if (busy < size) busy += 1;
  else await new Promise<void>((resolve) => waiting.push(resolve));
}

function endTurn(): void {
  const next = waiting.shift();
  if (next) next();
  else busy -= 1;
}

/**
 * Runs a job on the next free worker. Workers hold no state between jobs, so one that crashes, or
 * whose job is called off by `signal`, is simply ended and another hired.
 */
export async function onWorker<T>(
  job: (api: Remote<CoreWorker>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  await takeTurn();
  const finished = new AbortController();
  let member: Member | undefined;
  try {
    signal?.throwIfAborted();
    member = idle.pop() ?? hire();
    const { worker, api, started } = member;
    const result = await new Promise<T>((resolve, reject) => {
      const until = { signal: finished.signal };
      worker.addEventListener('error', () => reject(new Error('a worker crashed.')), until);
      signal?.addEventListener('abort', () => reject(signal.reason), until);
      started.then(() => job(api)).then(resolve, reject);
    });
    idle.push(member);
    return result;
  } catch (error) {
    // An error loses its class on the way between threads.
    const refusal = error instanceof Error && error.name === 'InputError';
    if (refusal && member) idle.push(member);
    else member?.worker.terminate();
    throw refusal ? new InputError(error.message) : error;
  } finally {
    finished.abort();
    endTurn();
  }
}
