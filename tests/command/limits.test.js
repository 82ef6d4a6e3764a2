// Every run here has 1 GiB of address space. The timeout is there for a hang, not to measure speed.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { executable, folder, rulesOf, run } from '../support/command.js';
import { vertexShader } from '../support/formats.js';
import { richMesh } from '../support/meshes.js';

function capped(cwd, name) {
  const result = run(['-c', 'ulimit -v 1048576; exec "$0" check --jobs 1 --format json "$1"', executable, name], { cwd, command: 'sh', timeout: 120000 });
  assert.ok(result.status === 0 || result.status === 1, `${name}: ${result.signal ?? result.stderr}`);
  return [...new Set(rulesOf(JSON.parse(result.stdout).files[0]))];
}

test('input past a limit is input-limit', () => {
  const files = {
    'huge.json': '', 'huge.wgsl': '', 'huge.gltf': '', 'deep.json': '['.repeat(1e6), 'deep.gltf': '['.repeat(1e6), 'deep.wgsl': `fn f() ${'{ '.repeat(1e6)}`,
    'names-huge.json': { vertex: { module: 'huge.wgsl' } }, 'names-device.json': { vertex: { module: '/dev/zero' } }, 'names-pipe.json': { vertex: { module: 'pipe' } },
  };
  const cwd = folder(files);
  for (const kind of ['json', 'wgsl', 'gltf']) truncateSync(join(cwd, `huge.${kind}`), 2 ** 32);
  spawnSync('mkfifo', ['pipe'], { cwd });
  for (const name of [...Object.keys(files), '/dev/zero']) assert.deepEqual(capped(cwd, name), ['input-limit'], name);
});

test('many pipelines that share an enormous shader are refused', () => {
  const inputs = Array.from({ length: 20000 }, (_, location) => ({ location, type: 'f32' }));
  const cwd = folder({ 'a.wgsl': vertexShader(inputs), 'a.json': { pipelines: inputs.map(() => ({ vertex: { module: 'a.wgsl' } })) } });
  assert.deepEqual(capped(cwd, 'a.json'), ['missing-attribute', 'input-limit']);
});

test('documents that each join a file of their own to a large one fit', () => {
  const files = { 'large.wgsl': `/*${' '.repeat(4 << 20)}*/ ${vertexShader([])}` };
  for (let index = 0; index < 300; index++) Object.assign(files, { [`${index}.wgsl`]: '', [`${index}.pipeline.json`]: { vertex: { module: ['large.wgsl', `${index}.wgsl`] } } });
  assert.deepEqual(capped(folder(files), '.'), []);
});

test('a glTF file with 250 MiB of embedded data fits', () => {
  const buffers = [{ byteLength: 4096, uri: `data:application/octet-stream;base64,${'A'.repeat(250 << 20)}` }];
  assert.deepEqual(capped(folder({ 'a.gltf': { ...richMesh, buffers } }), 'a.gltf'), []);
});

test('the densest input below the limits fits', () => {
  const filled = (head, item, tail) => head + item.repeat(Math.floor(((16 << 20) - 400) / item.length)) + tail;
  const cases = {
    'slots.json': [filled('[', 'null,', 'null]'), ['too-many-buffers']],
    'numbers.json': [filled('[', '0,', '0]'), ['invalid-document']],
    'attributes.json': [filled('{"arrayStride":4,"attributes":[', '{},', '{}]}'), ['invalid-document']],
    'pipelines.json': [filled('{"pipelines":[', '[],', '[]]}'), []],
    'draws.json': [filled('{"buffers":[],"draws":[', '{"vertexCount":0},', '{"vertexCount":0}]}'), []],
    'bindings.json': [filled('{"buffers":[],"draws":[{"vertexCount":0,"vertexBuffers":[', 'null,', 'null]}]}'), []],
    'modules.json': [filled('{"vertex":{"module":[', '"e",', '"e"]}}'), ['input-limit']],
    'allows.json': [filled('{"vertex":{},"allow":[', '"a",', '"a"]}'), ['unknown-key']],
    'brackets.c': [filled('a = "@vertex fn" B;', '(', ''), ['partial-shader']],
    'strings.js': [filled('', 'a="";', ''), ['input-limit']],
    'constants.wgsl': [filled('', 'const a=1;', ''), ['invalid-shader']],
  };
  const cwd = folder({ e: '', ...Object.fromEntries(Object.entries(cases).map(([name, [text]]) => [name, text])) });
  for (const [name, [, rules]] of Object.entries(cases)) assert.deepEqual(capped(cwd, name), rules, name);
});
