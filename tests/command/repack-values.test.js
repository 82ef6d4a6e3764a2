// A repacked mesh must draw what its file draws, or the repack must fail. Each fault has a twin that passes.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folder, run } from '../support/command.js';
import { asGltf, meshOf } from '../support/meshes.js';
import { Random } from '../support/random.js';

const sizes = { float32x2: 8, float32x3: 12, float32x4: 16, unorm8x4: 4, uint8x4: 4, snorm8x4: 4, unorm16x4: 8 };
const floats = (type, ...values) => [type, Float32Array.from(values)];
const position = floats('VEC3', 1, 2, 3);

/** Each input is `[name, type, format]`, in one slot. */
function pipelineOf(inputs, more = {}) {
  let arrayStride = 0;
  const attributes = inputs.map(([, , format], shaderLocation) => ({ shaderLocation, format, offset: (arrayStride += sizes[format]) - sizes[format] }));
  const code = `@vertex fn vs(${inputs.map(([name, type], at) => `@location(${at}) ${name}: ${type}`)}) -> @builtin(position) vec4f { return vec4f(); }`;
  return { vertex: { module: { code }, buffers: [{ arrayStride, attributes, ...more }] } };
}

function repack(primitive, scene, pipeline, ...flags) {
  const mesh = asGltf(meshOf(primitive));
  const cwd = folder({ 'm.gltf': JSON.stringify({ ...mesh, ...(typeof scene === 'function' ? scene(mesh) : scene) }), 'p.json': JSON.stringify(pipeline ?? {}) });
  const { status, stderr } = run(['repack', 'm.gltf', '-o', 'out.pipeline.json', ...(pipeline ? ['--pipeline', 'p.json'] : []), ...flags], { cwd });
  const rules = [...stderr.matchAll(/error: .*\[([a-z-]+)\]$/gm)].map(match => match[1]).join(' ');
  assert.equal(existsSync(join(cwd, 'out.bin')), status === 0, stderr);
  assert.equal(status, rules ? 1 : 0, stderr);
  const bytes = status === 0 ? new Uint8Array(readFileSync(join(cwd, 'out.bin'))) : new Uint8Array();
  return { rules, stderr, cwd, bytes: [...bytes], floats: [...new Float32Array(bytes.buffer)] };
}

const lit = pipelineOf([['position', 'vec3f', 'float32x3'], ['uv', 'vec2f', 'float32x2']]);
const quantized = { attributes: { POSITION: ['VEC3', Uint16Array.of(8, 16, 0)], TEXCOORD_0: ['VEC2', Uint16Array.of(0, 65535), { normalized: true }] } };
const placed = { mesh: 0, scale: [0.5, 0.5, 0.5], translation: [-1, 0, 1] };
const textured = (...transforms) => mesh => ({
  meshes: [{ primitives: [{ ...mesh.meshes[0].primitives[0], material: 0 }] }],
  materials: [Object.fromEntries(transforms.map((transform, at) => [['normalTexture', 'emissiveTexture'][at], { index: 0, extensions: { KHR_texture_transform: transform } }]))],
});

test('a quantized mesh needs a choice, and gets either', () => {
  assert.equal(repack(quantized, { nodes: [placed] }, lit).rules, 'quantized-mesh');
  assert.deepEqual(repack(quantized, { nodes: [placed] }, lit, '--dequantize').floats, [3, 8, 1, 0, 1]);
  assert.deepEqual(repack(quantized, { nodes: [placed] }, lit, '--allow', 'quantized-mesh').floats, [8, 16, 0, 0, 1]);
  assert.equal(repack(quantized, { nodes: [placed] }).rules, '');
  assert.equal(repack(quantized, { nodes: [{ mesh: 0 }] }, lit).rules, '');
  assert.equal(repack(quantized, textured({ scale: [16, 4] }), lit).rules, 'quantized-mesh');
  assert.deepEqual(repack(quantized, textured({ scale: [16, 4], offset: [1, 2] }), lit, '--dequantize').floats.slice(3), [1, 6]);
  const morphed = { ...quantized, targets: [{ POSITION: ['VEC3', Int16Array.of(2, -2, 0)] }] };
  assert.deepEqual(repack(morphed, { nodes: [placed] }, null, '--dequantize', '--morph-targets').floats.slice(-3), [1, -1, 0]);
});

test('where there is no one scale, dequantizing says why', () => {
  const scenes = [
    [{ nodes: [placed, { mesh: 0 }] }, /nodes that draw the mesh disagree/],
    [{ nodes: [{ mesh: 0, skin: 0 }], skins: [{ joints: [0] }] }, /inverse bind matrices/],
    [{ nodes: [{ ...placed, rotation: [0, 1, 0, 0] }] }, /turns/],
    [textured({ scale: [2, 2] }, { scale: [3, 3] }), /textures of the material disagree/],
  ];
  for (const [scene, why] of scenes) assert.match(repack(quantized, scene, lit, '--dequantize').stderr, why);
});

test('what the pipeline would have drawn is not lost', () => {
  const tangent = (w, type) => repack({ attributes: { TANGENT: floats('VEC4', 1, 0, 0, w) } }, {}, pipelineOf([['tangent', type, 'float32x3']])).rules;
  assert.deepEqual([tangent(-1, 'vec4f'), tangent(1, 'vec4f'), tangent(-1, 'vec3f')], ['repack-loss', '', '']);

  const withInstances = name => {
    const pipeline = pipelineOf([['position', 'vec3f', 'float32x3'], [name, 'vec3f', 'float32x3']]);
    const [first, second] = pipeline.vertex.buffers[0].attributes;
    pipeline.vertex.buffers = [{ arrayStride: 12, attributes: [first] }, { arrayStride: 12, stepMode: 'instance', attributes: [{ ...second, offset: 0 }] }];
    return repack({ attributes: { POSITION: position, NORMAL: position, COLOR_0: position } }, {}, { ...pipeline, allow: ['step-mode-mismatch'] }).rules;
  };
  assert.deepEqual(['normal', 'color'].map(withInstances), ['repack-loss', '']);

  assert.equal(repack({ attributes: { POSITION: position } }, { meshes: [] }).rules, 'repack-loss');
  assert.equal(repack({ attributes: { POSITION: position } }, { meshes: [], animations: [{ channels: [] }] }).rules, '');
});

const skinned = pipelineOf([['joints', 'vec4u', 'uint8x4'], ['weights', 'vec4f', 'unorm8x4']]);
const influences = (joints, weights, set = 0) => ({ [`JOINTS_${set}`]: ['VEC4', Uint8Array.from(joints)], [`WEIGHTS_${set}`]: floats('VEC4', ...weights) });

test('further influences are a loss, or else the largest are kept', () => {
  const eight = last => ({ attributes: { ...influences([0, 1, 2, 3], [0.4, 0.1, 0.2, 0.05]), ...influences([4, 5, 6, 7], [0, last, 0, 0], 1) } });
  assert.equal(repack(eight(0.25), {}, skinned).rules, 'repack-loss');
  assert.equal(repack(eight(0), {}, skinned).rules, '');
  assert.deepEqual(repack(eight(0.25), {}, skinned, '--allow', 'repack-loss').bytes, [0, 5, 2, 1, 107, 67, 54, 27]);
});

test('weights add up to one, within a step of each, and 0 stays 0', () => {
  const r = new Random(3);
  const weights = r.list(500, () => r.list(4, at => (at > 0 && r.chance(0.3) ? 0 : r.fraction()))).flatMap(four => four.map(weight => weight / four.reduce((a, b) => a + b)));
  const { bytes } = repack({ attributes: influences(weights.map(() => 0), weights) }, {}, skinned);
  for (let vertex = 0; vertex < 500; vertex++) {
    const stored = bytes.slice(8 * vertex + 4, 8 * vertex + 8);
    assert.equal(stored.reduce((a, b) => a + b), 255);
    stored.forEach((step, at) => assert.ok(Math.abs(step - 255 * weights[4 * vertex + at]) < 1));
  }
});

test('values that cannot be drawn fail, and a normal that is a little long does not', () => {
  const skin = { nodes: [{ mesh: 0, skin: 0 }], skins: [{ joints: [0, 0] }] };
  assert.equal(repack({ attributes: influences([0, 9, 0, 0], [0.5, 0.5, 0, 0]) }, skin, skinned).rules, 'mesh-value');
  assert.equal(repack({ attributes: influences([0, 1, 9, 0], [0.5, 0.5, 0, 0]) }, skin, skinned).rules, '');
  for (const value of [NaN, -Infinity]) assert.equal(repack({ attributes: { POSITION: floats('VEC3', 0, value, 0) } }, {}).rules, 'mesh-value');
  const normal = x => repack({ attributes: { NORMAL: floats('VEC3', x, 0, 0) } }, {}, pipelineOf([['normal', 'vec3f', 'snorm8x4']])).rules;
  assert.deepEqual([1.009, 1.02, NaN].map(normal), ['', 'repack-range', 'repack-range']);
});

test('bytes that would be misread are refused', () => {
  const padded = { attributes: { POSITION: ['VEC3', new Int16Array(12), { count: 3 }] } };
  assert.match(repack(padded, {}).stderr, /has no byteStride/);
  assert.equal(repack(padded, mesh => ({ bufferViews: [{ ...mesh.bufferViews[0], byteStride: 8 }] })).rules, '');
  const plain = { attributes: { POSITION: position } };
  assert.equal(repack(plain, mesh => ({ bufferViews: [{ ...mesh.bufferViews[0], byteStride: 4096 }] })).rules, 'invalid-document');
  const viewless = required => mesh => ({ extensionsRequired: [required], accessors: [{ ...mesh.accessors[0], bufferView: undefined }] });
  assert.equal(repack(plain, viewless('ACME_geometry')).rules, 'gltf-needs-decoding');
  assert.equal(repack(plain, viewless('KHR_materials_unlit')).rules, '');
});

test('the summary tells of defaults, and other pipelines are held to the bytes', () => {
  const { stderr, cwd } = repack({ attributes: { POSITION: position } }, {}, lit, '--default', 'uv=0,0');
  assert.match(stderr, /1 primitive took the default for "uv"; the first is primitive 0 of mesh 0 in "m.gltf"/);
  const depth = more => JSON.stringify(pipelineOf([['pos', 'vec3f', 'float32x3']], more));
  const others = folder({ 'right.json': depth({ arrayStride: 20 }), 'tight.json': depth(), 'other.json': JSON.stringify(pipelineOf([['normal', 'vec3f', 'float32x3']], { arrayStride: 20 })) });
  const check = (...names) => run(['check', join(cwd, 'out.pipeline.json'), ...names.flatMap(name => ['--pipeline', name])], { cwd: others });
  assert.equal(check('right.json', join(cwd, 'p.json')).status, 0);
  assert.match(check('right.json', 'tight.json').stdout, /with "tight.json": .*stride of 12.*data-mismatch/);
  assert.match(check('other.json').stdout, /"normal" is read from byte 0 of slot 0, where the repacked bytes have "POSITION"/);
});
