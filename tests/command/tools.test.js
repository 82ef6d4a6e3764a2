import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folder, run } from '../support/command.js';
import { vertexShader } from '../support/formats.js';
import { richMesh } from '../support/meshes.js';

const shader = vertexShader([{ location: 0, type: 'vec3f' }, { location: 1, type: 'vec4f' }, { location: 2, type: 'vec2u' }]);

test('plan takes formats and step modes, and names its shader from where the document goes', () => {
  const cwd = folder({ 'shaders/a.wgsl': shader, 'out/keep': '' });
  assert.equal(run(['plan', 'shaders/a.wgsl', '--attribute', 'in1=unorm8x4', '--instance', '2', '-o', 'out/a.json'], { cwd }).status, 0);
  const { vertex } = JSON.parse(readFileSync(join(cwd, 'out/a.json')));
  assert.deepEqual(vertex.buffers.map(buffer => [buffer.arrayStride, buffer.stepMode]), [[16, 'vertex'], [8, 'instance']]);
  assert.equal(run(['check', 'out/a.json'], { cwd }).status, 0);
  assert.equal(run(['plan', 'shaders/a.wgsl', '--attribute', 'in2=float32'], { cwd }).status, 1);
  assert.equal(run(['plan', 'shaders/a.wgsl', '--instance', 'nothing'], { cwd }).status, 2);
  assert.equal(run(['plan', 'shaders/a.wgsl', '--entry-point', 'main'], { cwd }).status, 1);
});

test('decode starts at the bound offset and never reads past the bound range', () => {
  const buffers = [null, { arrayStride: 4, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32' }] }];
  const draws = [{ vertexBuffers: [null, { bufferSize: 16, offset: 4, size: 8 }], vertexCount: 2 }];
  const cwd = folder({ 'a.json': { buffers, draws }, 'a.bin': Buffer.from(new Float32Array([1, 2.5, NaN, 4]).buffer) });
  const result = run(['decode', 'a.json', '--buffer', 'a.bin', '--count', '3', '--format', 'json'], { cwd });
  assert.deepEqual(JSON.parse(result.stdout).vertices.map(vertex => vertex.attributes[0].value), [[2.5, 0, 0, 1], ['NaN', 0, 0, 1], null]);
  assert.equal(result.status, 1);
  assert.match(run(['decode', 'a.json', '--buffer', '1=a.bin', '--offset', '1=12'], { cwd }).stdout, /\n0 +\(4, 0, 0, 1\)\n$/);
  assert.equal(run(['decode', 'a.json'], { cwd }).status, 2);
});

test('decode takes no --buffer for a mesh, whose offsets are not those of its buffer file', () => {
  const result = run(['decode', 'a.gltf', '--buffer', 'a.bin'], { cwd: folder({ 'a.gltf': richMesh, 'a.bin': '' }) });
  assert.match(result.stderr, /--buffer applies only to a document/);
  assert.equal(result.status, 2);
});

test('reflect writes no header for a faulty shader', () => {
  const cwd = folder({ 'a.wgsl': '@fragment fn fs(@location(0) id: u32) {}' });
  const result = run(['reflect', 'a.wgsl', '--format', 'cpp', '-o', 'a.hpp'], { cwd });
  assert.match(result.stderr, /interstage-interpolation/);
  assert.equal(result.status, 1);
  assert.ok(!existsSync(join(cwd, 'a.hpp')));
});

const models = '/usr/share/assimp/models';
test("Debian's assimp-testmodels give a report each, the broken ones too", { skip: !existsSync(models) && 'it needs that package' }, () => {
  const result = run(['check', '--morph-targets', '--instancing', '--format', 'json', ...readdirSync(models).filter(name => name.startsWith('glTF')).map(name => join(models, name))]);
  const { files } = JSON.parse(result.stdout);
  assert.equal(result.status, 1);
  assert.ok(files.filter(file => file.valid).length > 20);
  assert.ok(files.filter(file => file.path.includes('/glTF/')).every(file => file.verdict === 'unknown'));
});

test('show says that the offsets of a vertex input struct are not those of a vertex buffer', () => {
  const cwd = folder({ 'a.wgsl': `struct Before { a: f32 } struct In { @location(0) at: vec3f, @location(1) uv: vec2f } struct After { a: f32 }
    @vertex fn vs(v: In, @location(2) more: f32) -> @builtin(position) vec4f { return vec4f(); }` });
  assert.deepEqual(run(['show', 'a.wgsl'], { cwd }).stdout.match(/Before|In\b|After|vertex buffer/g), ['Before', 'In', 'vertex buffer', 'After']);
});

test('show draws the structs of a shader, with their padding', () => {
  const cwd = folder({ 'a.wgsl': 'struct Light { power: f32, color: vec3f }\nstruct Flags { on: bool }\nstruct Time { now: f32 }', 'none.wgsl': 'const a = 1;' });
  const { stdout, status } = run(['show', 'a.wgsl'], { cwd });
  assert.equal(status, 0);
  assert.deepEqual(stdout.match(/Light|Flags|Time/g), ['Light', 'Time']);
  assert.match(stdout, /padding/);
  assert.match(run(['show', '--format', 'svg', 'a.wgsl'], { cwd }).stderr, /2 structs.*--index/);
  assert.match(run(['show', '--format', 'svg', '--index', '1', 'a.wgsl'], { cwd }).stdout, /^<svg(?!.*Light).*now/s);
  assert.match(run(['show', '--index', '2', 'a.wgsl'], { cwd }).stderr, /the last struct is 1/);
  assert.match(run(['show', 'none.wgsl'], { cwd }).stderr, /no struct/);
});
