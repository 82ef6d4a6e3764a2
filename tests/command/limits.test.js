// Every run here has 1 GiB of address space. The timeout is there for a hang, not to measure speed.
import { MeshoptEncoder } from 'meshoptimizer';
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { executable, folder, rulesOf, run } from '../support/command.js';
import { vertexShader } from '../support/formats.js';
import { asGltf, meshOf, richMesh } from '../support/meshes.js';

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
    'constants.wgsl': [filled('', 'const a=1;', ''), ['input-limit']],
  };
  const cwd = folder({ e: '', ...Object.fromEntries(Object.entries(cases).map(([name, [text]]) => [name, text])) });
  for (const [name, [, rules]] of Object.entries(cases)) assert.deepEqual(capped(cwd, name), rules, name);
});

/** The rules of the errors of a command whose output is thrown away. */
function cappedCommand(cwd, line) {
  const { status, signal, stderr } = run(['-c', `ulimit -v 1048576; exec "$0" ${line} >/dev/null`, executable], { cwd, command: 'sh', timeout: 120000 });
  assert.ok(status === 0 || status === 1, `${line}: ${signal ?? stderr}`);
  return [status, ...new Set(stderr.match(/(?<=\[)[a-z-]+(?=\]$)/gm))];
}

const vectors = count => Object.fromEntries(Array.from({ length: count }, (_, index) => [index ? `_A${index}` : 'POSITION', 0]));
const meshWith = (accessor, primitives, more) => ({ asset: { version: '2.0' }, accessors: [{ componentType: 5126, type: 'VEC3', ...accessor }], meshes: [{ primitives }], ...more });

test('large outputs fit', () => {
  const structs = count => Array.from({ length: count }, (_, index) => `struct S${index}{a:u32}`).join('');
  const cwd = folder({ 'a.gltf': meshWith({ count: 100000 }, [{ attributes: vectors(16) }]), 'many.wgsl': structs(124000), 'more.wgsl': structs(750000) });
  assert.deepEqual(cappedCommand(cwd, 'decode a.gltf --count 100000 --format json'), [0]);
  assert.deepEqual(cappedCommand(cwd, 'reflect many.wgsl --format json'), [0]);
  assert.deepEqual(capped(cwd, 'more.wgsl'), ['input-limit']);
  assert.equal(cappedCommand(cwd, 'reflect more.wgsl --format json')[0], 1);
});

test('a hundred views of one small meshopt stream fit', async context => {
  await MeshoptEncoder.ready;
  const count = 1 << 20;
  const stream = Buffer.from(MeshoptEncoder.encodeGltfBuffer(new Uint8Array(12 * count), count, 12, 'ATTRIBUTES'));
  const each = make => Array.from({ length: 100 }, (_, index) => make(index));
  const cwd = folder({ 'a.bin': stream, 'a.gltf': meshWith({}, each(index => ({ attributes: { POSITION: index }, mode: 0 })), {
    extensionsUsed: ['EXT_meshopt_compression'], extensionsRequired: ['EXT_meshopt_compression'],
    buffers: [{ uri: 'a.bin', byteLength: stream.length }, { byteLength: 12 * count, extensions: { EXT_meshopt_compression: { fallback: true } } }],
    bufferViews: each(() => ({ buffer: 1, byteLength: 12 * count, byteStride: 12, extensions: { EXT_meshopt_compression: { buffer: 0, byteLength: stream.length, byteStride: 12, count, mode: 'ATTRIBUTES' } } })),
    accessors: each(bufferView => ({ bufferView, componentType: 5126, type: 'VEC3', count })),
  }) });
  const result = cappedCommand(cwd, 'decode a.gltf');
  if (result.includes('gltf-needs-decoding')) return context.skip('it needs a build with libmeshoptimizer-dev');
  assert.deepEqual(result, [0]);
});

test('attributes times instancing nodes are limited', () => {
  const mesh = asGltf(meshOf({ attributes: { POSITION: ['VEC3', new Float32Array(9)] } }));
  mesh.meshes[0].primitives[0].attributes = vectors(10000);
  mesh.nodes = Array.from({ length: 5000 }, () => ({ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } }));
  assert.ok(cappedCommand(folder({ 'a.gltf': mesh }), 'import a.gltf --instancing').includes('input-limit'));
});

test('a glTF file of numbers just under 256 MiB is refused or fits', () => {
  const text = `{"asset":{"version":"2.0"},"extras":[${'0.12345678,'.repeat(23_900_000)}0]}`;
  assert.deepEqual(capped(folder({ 'a.gltf': text }), 'a.gltf').filter(rule => rule !== 'input-limit'), []);
});
