// Holds the includes to the directions that docs/architecture.md gives.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path/posix';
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
  assertNone(faults(/\/detail\/tables\/|\/options\.hpp$/, target => /\/detail\/(rules|wgsl)\//.test(target)));
  assertNone(faults(/\/detail\/rules\//, target => target.includes('/detail/wgsl/')));
});

test('the main header has no reader, and neither fmt nor nlohmann_json', () => {
  assertNone(faults(/\/vertexlint\.hpp$/, target => /\/detail\/wgsl\/|^(fmt|nlohmann)\//.test(target)));
});

/** Each may use those before it. */
const folders = [
  'core/text', 'core/report', 'core/model', 'core/repair', 'core/words', 'core', 'core/shader', 'core/webgpu', 'core/c',
  'tools/paths', 'tools/json', 'tools/model', 'tools/embedded', 'tools/mesh', 'tools/document', 'tools/gltf', 'tools/webgl',
  'tools/output', 'tools/editor', 'watch', 'cmake', 'command',
];
const folderOf = path => path.match(/^src\/((?:core|tools)\/\w+|\w+)\//)?.[1];
const direct = path => includes.get(path);

test('a folder of src uses only those before it', () => {
  assertNone(faults(/^src\//, (target, path) => !folders.includes(folderOf(path)) || folders.indexOf(folderOf(target)) > folders.indexOf(folderOf(path)), direct));
});

test('the core has nothing of the tools, and no library but fmt', () => {
  assertNone(faults(/^src\/core\//, target => /^(include\/vertexlint\/tools|nlohmann|CLI)\//.test(target)));
});

test('the command uses the public headers, and the folders for text, reports, paths, JSON and editors', () => {
  const isInternal = target => target.includes('/detail/') || ![undefined, 'core/text', 'core/report', 'tools/paths', 'tools/json', 'tools/editor', 'command'].includes(folderOf(target));
  assertNone(faults(/^src\/command\//, isInternal, direct));
});

test('the headers at the top are those that the manual names', () => {
  const manual = readFileSync(join(root, 'docs/library.md'), 'utf8');
  const top = [...includes.keys()].filter(path => dirname(path) === 'include/vertexlint');
  assertNone(top.filter(path => !manual.includes(`\`${basename(path)}\``)));
});
