// Holds the includes to the directions that docs/architecture.md gives.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { test } from 'node:test';
import { root } from '../support/command.js';

const filesIn = path => readdirSync(join(root, path), { withFileTypes: true })
  .flatMap(entry => (entry.isDirectory() ? filesIn(join(path, entry.name)) : [join(path, entry.name)]));

/** For each file, what it includes: a path in the project, or the name of an outside header. */
const includes = new Map(['include', 'src'].flatMap(filesIn).filter(path => /\.(h|hpp|cpp|inc)$/.test(path)).map(path => [
  path,
  [...readFileSync(join(root, path), 'utf8').matchAll(/^ *# *include ([<"])(.*?)[>"]/gm)].map(([, mark, name]) => {
    if (name.startsWith('vertexlint/')) return join('include', name);
    return mark === '"' ? join(dirname(path), name) : name;
  }),
]));

function reachedFrom(path) {
  const reached = new Set(includes.get(path));
  for (const next of reached) includes.get(next)?.forEach(name => reached.add(name));
  return [...reached];
}

/** "A -> B" for each file A that `from` matches, and each B that it must not have among `targets(A)`. */
function faults(from, isForbidden, targets = reachedFrom) {
  const files = [...includes.keys()].filter(path => from.test(path));
  assert.ok(files.length > 0, `no file matches ${from}`);
  return files.flatMap(path => targets(path).filter(target => isForbidden(target, path)).map(target => `${path} -> ${target}`));
}

const assertNone = found => assert.deepEqual(found, []);

test('no header includes itself, however indirectly', () => {
  assertNone(faults(/./, (target, path) => target === path));
});

test('the public headers go from the base to the data types and tables, to the rules, to the reader', () => {
  assertNone(faults(/^include\//, target => target.startsWith('src/')));
  assertNone(faults(/\/detail\/base\//, target => includes.has(target) && !target.includes('/detail/base/')));
  // The list of rules is a table, from which `Rule` is made.
  assertNone(faults(/\/detail\/tables\/|\/options\.hpp$/, target => /\/detail\/(rules|wgsl)\/(?!list\.inc)/.test(target)));
  assertNone(faults(/\/detail\/rules\//, target => target.includes('/detail/wgsl/')));
});

test('the main header has no reader, and neither fmt nor nlohmann_json', () => {
  assertNone(faults(/\/vertexlint\.hpp$/, target => /\/detail\/wgsl\/|^(fmt|nlohmann)\//.test(target)));
});

const folders = ['text', 'json', 'model', 'diagnostics', 'shader', 'embedded', 'webgpu', 'mesh', 'document', 'gltf', 'webgl', 'output', 'editor', 'c', 'command'];
const folderOf = path => path.match(/^src\/(\w+)\//)?.[1];
const direct = path => includes.get(path);

test('a folder of src uses only those before it', () => {
  assertNone(faults(/^src\//, (target, path) => !folders.includes(folderOf(path)) || folders.indexOf(folderOf(target)) > folders.indexOf(folderOf(path)), direct));
});

test('the command and the C interface use the public headers, and text and json', () => {
  // The C interface is a front for the adapter of webgpu.h, which C++ reaches through templates.
  const isInternal = (target, path) => !(folderOf(path) === 'c' && folderOf(target) === 'webgpu') && (target.includes('/detail/') || ![undefined, 'text', 'json', folderOf(path)].includes(folderOf(target)));
  assertNone(faults(/^src\/(c|command)\//, isInternal, direct));
});
