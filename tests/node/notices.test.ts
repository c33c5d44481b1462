// The build lists libraries from esbuild's records. These lists come from the sources and the bundles.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

const read = (path) => readFileSync(path, 'utf8');

function namesIn(folder, files, pattern) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => files.test(path));
  const found = paths.flatMap((path) => [...read(join(folder, path)).matchAll(pattern)]);
  assert.ok(found.length > 0);
  return [...new Set(found.map(([, name]) => name))];
}

/** The names that have no entry with the terms of a licence. */
function missing(file, names) {
  const entries = read(file).split(/^-{80}\n\n/m);
  return names.filter(
    (name) =>
      !entries.some(
        (entry) =>
          entry.startsWith(`${name} `) && /Permission|Redistribution|License, Version/.test(entry),
      ),
  );
}

test('the site’s notices have the licence of every package that its sources import', () => {
  const inPages = /^(?!build|cli|server).*\.(ts|css)$/;
  const imported = /(?:from |import\(|import |url\()['"]((?:@[\w-]+\/)?[a-z][\w.-]*)['"/]/g;
  const names = namesIn('site', inPages, imported).filter((name) =>
    existsSync(`node_modules/${name}`),
  );
  assert.deepEqual(missing('dist/site/notices.txt', names), []);
});

test('the library’s notices have the licence of every package in its bundles', () => {
  const names = namesIn('dist/lib', /\.js$/, /^\/\/ .*node_modules\/((?:@[^/]+\/)?[^/]+)/gm);
  assert.deepEqual(missing('dist/lib/notices.txt', names), []);
});

test('both name every C++ library, and what Emscripten links in', () => {
  const included = namesIn('wasm', /\.[ch]pp$/, /^#include <(?!unsupported\/)(\w+)\//gm);
  for (const file of ['dist/site/notices.txt', 'dist/lib/notices.txt']) {
    const text = read(file).toLowerCase();
    for (const name of [...included, 'musl', 'libc++', 'compiler-rt', 'dlmalloc'])
      assert.ok(text.includes(name.toLowerCase()), `${name} in ${file}`);
  }
});
