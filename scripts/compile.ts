// npm run compile -- wasm|native [target...]
import { buildNative, buildWasm } from './cmake.ts';
import { task } from './shell.ts';

const [platform, ...targets] = process.argv.slice(2);
await task(() => (platform === 'native' ? buildNative(targets) : buildWasm(targets)));
