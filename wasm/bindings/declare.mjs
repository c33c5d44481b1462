// Writes <module>.d.mts from the declarations that a freshly linked module gives of itself.
import { readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const stem = process.argv[2];
const { default: create } = await import(pathToFileURL(`${stem}.mjs`).href);
const compiled = new WebAssembly.Module(readFileSync(`${stem}.wasm`));
const { declarations } = await create({
  /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
  instantiateWasm: (imports, done) => done(new WebAssembly.Instance(compiled, imports)),
});

writeFileSync(
  `${stem}.d.mts`,
  `// Generated from the C++ signatures in wasm/bindings.
/** What a function accepts in place of a T: any array of numbers, and read-only values. */
export type Input<T> = T extends Float64Array ? Float64Array | readonly number[]
  : T extends Handle<string> ? T
  : T extends object ? { readonly [K in keyof T]: Input<T[K]> }
  : T;
/** An object that lives in the module's memory until it is deleted. */
export interface Handle<Name extends string> { readonly handle?: Name; delete(): void }
${declarations()}
export default function create(options: object): Promise<Record<string, unknown>>;
`,
);
