// Draws repacked meshes with wgpu on lavapipe, and compares the pictures.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { releaseDevices } from '../dawn/dawn.js';
import { compareDequantized, floatPipeline, quantizers } from '../gltf/quantized.js';
import { folder, root, run } from '../support/command.js';
import { asGltf, meshOf } from '../support/meshes.js';

after(releaseDevices);

const positions = [-0.8, -0.7, 0.5, 0.6, -0.5, 0.5, -0.4, 0.9, 0.5, 0.7, 0.3, 0.5];
const uvs = [0, 0, 1, 0, 0, 1, 1, 1];
const quad = asGltf(meshOf({ attributes: { POSITION: ['VEC3', Float32Array.from(positions)], TEXCOORD_0: ['VEC2', Float32Array.from(uvs)] }, indices: Uint16Array.of(0, 1, 2, 2, 1, 3) }));
quad.meshes[0].primitives[0].material = 0;
const cwd = folder({
  'floats.json': floatPipeline,
  // gltfpack keeps texture coordinates only for a texture, whose image it does not look into.
  'skin.png': Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
  'quad.gltf': { ...quad, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }], images: [{ uri: 'skin.png' }], textures: [{ source: 0 }], materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }] },
});

function repacked(path, ...flags) {
  const { status, stderr } = run(['repack', path, '--pipeline', 'floats.json', '-o', 'out.json', ...flags], { cwd });
  assert.equal(status, 0, stderr);
  return { pipeline: JSON.parse(readFileSync(join(cwd, 'out.json'))).pipelines[0], bytes: [...readFileSync(join(cwd, 'out.bin'))] };
}

for (const [name, quantized] of Object.entries(quantizers)) {
  test(`a mesh from ${name} has the values that glTF Transform reads`, async () => {
    assert.equal(await compareDequantized(await quantized(join(cwd, 'quad.gltf'))), 20);
  });

  test(`a mesh from ${name} draws what its plain twin draws, but only once it is dequantized`, { skip: !process.env.DENO && 'it needs Deno, which VERTEXLINT_WGPU names' }, async () => {
    const plain = {
      pipeline: { ...floatPipeline, draws: [{ vertexBuffers: [{ offset: 0, size: 120 }], vertexCount: 6 }] },
      bytes: [...Buffer.from(Float32Array.from([0, 1, 2, 2, 1, 3].flatMap(at => [...positions.slice(3 * at, 3 * at + 3), ...uvs.slice(2 * at, 2 * at + 2)])).buffer)],
    };
    const path = await quantized(join(cwd, 'quad.gltf'));
    const input = JSON.stringify({ pictures: [plain, repacked(path, '--dequantize'), repacked(path, '--allow', 'quantized-mesh')] });
    const result = run(['run', '--unstable-webgpu', '--no-config', join(root, 'tests/wgpu/probe.js')], { command: process.env.DENO, input });
    assert.equal(result.status, 0, result.stderr);
    const [twin, dequantized, stored] = JSON.parse(result.stdout);
    const differences = picture => picture.filter((value, at) => Math.abs(value - twin[at]) > 1).length;
    assert.ok(twin.filter(value => value === 255).length > 1000, 'the twin is in the picture');
    // A pixel whose centre is on an edge may fall on either side.
    assert.ok(differences(dequantized) <= 16 && differences(stored) > 1000, `${differences(dequantized)} and ${differences(stored)} values differ`);
  });
}
