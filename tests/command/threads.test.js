// The tsan preset runs the tests that have "thread" in their name.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folder, run } from '../support/command.js';
import { vertexShader } from '../support/formats.js';
import { asGltf, meshOf, richBytes, richMesh } from '../support/meshes.js';

const buffer = (arrayStride, format) => ({ arrayStride, attributes: [{ shaderLocation: 0, offset: 0, format }] });
const shader = vertexShader([{ location: 0, type: 'f32' }]);

test('a folder gives the same output on any number of threads, and one bad file stops nothing', () => {
  const files = { 'shaders/a.wgsl': shader, 'notes.json': '{', 'cut.glb': 'glTF', 'mesh.gltf': richMesh, ...richBytes };
  for (let index = 0; index < 300; index++) files[`${index % 7}/${index}.pipeline.json`] = { module: '../shaders/a.wgsl', buffers: [buffer(4, index % 9 ? 'float32' : 'uint32')] };
  const cwd = folder(files);
  symlinkSync('..', join(cwd, '0/loop'));
  const [one, many] = ['1', '8'].map(jobs => run(['check', '--jobs', jobs, '.'], { cwd }));
  assert.equal(one.stdout, many.stdout);
  assert.equal(many.stderr, '');
  assert.match(one.stdout, /checked 303 files \(.*\): 35 errors, 0 warnings\nnot checked: 1 other JSON/);
});

test('meshes that share a shader and a buffer file are repacked side by side', () => {
  const mesh = meshOf({ attributes: { in0: ['SCALAR', Float32Array.of(1, 2, 3)] }, indices: Uint8Array.of(0, 1, 2) });
  const files = { 'a.wgsl': shader, 'in/shared.bin': mesh.bytes };
  for (let index = 0; index < 100; index++) files[`in/${index % 7}/${index}.gltf`] = asGltf(mesh, '../shared.bin');
  const cwd = folder(files);
  assert.match(run(['repack', '--jobs', '8', 'in', '--shader', 'a.wgsl', '-o', 'out', '--depfile', 'd'], { cwd }).stderr, /^repacked 100 meshes: \d+ bytes of glTF became 2000 bytes/);
  assert.match(run(['check', '--jobs', '8', 'out'], { cwd }).stdout, /^checked 100 files \(100 documents\): /);
});
