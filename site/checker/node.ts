import { readFile } from 'node:fs/promises';
import { checkChains, startChecker } from './checker.ts';

await startChecker(await readFile(new URL(import.meta.resolve('#wasm/checker.wasm'))));

/** The checker, already started, for code that runs under Node. */
export { checkChains };
