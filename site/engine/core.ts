import create, { type Functions } from '#wasm/core.mjs';
import { instantiate } from './instantiate.ts';

export type * from '#wasm/core.mjs';

/** The C++ core. Each thread has its own, usable once `startCore` has finished there. */
export const core = {} as Functions;

export async function startCore(wasm: BufferSource): Promise<void> {
  Object.assign(core, await instantiate<Functions>(create, wasm));
}
