// Writes <module>.wasm.zlib, which the site carries. Zopfli packs 4% tighter than zlib does.
import { readFileSync, writeFileSync } from 'node:fs';
import { zlibAsync } from '@gfx/zopfli';

const wasm = `${process.argv[2]}.wasm`;
writeFileSync(`${wasm}.zlib`, await zlibAsync(readFileSync(wasm), { numiterations: 2 }));
