// Quantizes a mesh with gltfpack and with glTF Transform, and holds `repack --dequantize` to what glTF Transform reads
// from the result, with the node's and the material's transforms applied.
import { listTextureInfoByMaterial, quantize } from '@gltf-transform/functions';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, root, run } from '../support/command.js';
import { io } from './peer.js';

export const floatPipeline = { vertex: { buffers: [{ arrayStride: 20, attributes: [
  { shaderLocation: 0, offset: 0, format: 'float32x3', label: 'position' }, { shaderLocation: 1, offset: 12, format: 'float32x2', label: 'uv' }] }] } };
const cwd = folder({ 'floats.json': floatPipeline });

/** Each writes a quantized copy of a mesh, and gives its path, or nothing if it cannot. */
export const quantizers = {
  gltfpack(path) {
    const { status } = run([join(root, 'tests/node_modules/gltfpack/cli.js'), '-i', path, '-o', join(cwd, 'packed.glb')], { command: process.execPath });
    return status === 0 && join(cwd, 'packed.glb');
  },
  quantize: path => io.read(path).then(document => document.transform(quantize()))
    .then(document => io.write(join(cwd, 'quantized.glb'), document)).then(() => join(cwd, 'quantized.glb'), () => false),
};

function textureTransformOf(primitive) {
  const material = primitive.getMaterial();
  const infos = material ? listTextureInfoByMaterial(material) : [];
  const transform = infos.filter(info => info.getTexCoord() === 0).map(info => info.getExtension('KHR_texture_transform')).find(Boolean);
  if (!transform) return uv => uv;
  const [scale, offset, angle] = [transform.getScale(), transform.getOffset(), transform.getRotation()];
  return ([u, v]) => [Math.cos(angle) * u * scale[0] + Math.sin(angle) * v * scale[1] + offset[0], Math.cos(angle) * v * scale[1] - Math.sin(angle) * u * scale[0] + offset[1]];
}

/** Gives how many values agreed, or the error for which `repack` refused the mesh. */
export async function compareDequantized(path) {
  const { status, stderr } = run(['repack', path, '--pipeline', 'floats.json', '--dequantize', '--default', 'uv=0,0', '--warn', 'data-mismatch', '-o', 'out.json'], { cwd });
  if (status !== 0) return /error: (.*)/.exec(stderr)[1];
  const [theirs, bytes] = [(await io.read(path)).getRoot(), readFileSync(join(cwd, 'out.bin'))];
  let values = 0;
  for (const draw of JSON.parse(readFileSync(join(cwd, 'out.json'))).pipelines.flatMap(pipeline => pipeline.draws)) {
    const [, mesh, place] = draw.label.match(/^\/meshes\/(\d+)\/primitives\/(\d+)/);
    const primitive = theirs.listMeshes()[mesh].listPrimitives()[place];
    const node = theirs.listNodes().find(candidate => candidate.getMesh() === theirs.listMeshes()[mesh]);
    const placed = position => position.map((value, axis) => (node ? value * node.getScale()[axis] + node.getTranslation()[axis] : value));
    for (const [semantic, offset, transform] of [['POSITION', 0, placed], ['TEXCOORD_0', 12, textureTransformOf(primitive)]]) {
      const accessor = primitive.getAttribute(semantic);
      const isQuantized = accessor && !(accessor.getArray() instanceof Float32Array);
      for (let vertex = 0; vertex < (accessor?.getCount() ?? 0); vertex++) {
        const expected = isQuantized ? transform(accessor.getElement(vertex, [])) : accessor.getElement(vertex, []);
        const size = Math.max(1, ...expected.map(Math.abs), ...node?.getTranslation().map(Math.abs) ?? []);
        expected.forEach((value, axis) => {
          const ours = bytes.readFloatLE(draw.vertexBuffers[0].offset + 20 * vertex + offset + 4 * axis);
          assert.ok(Math.abs(ours - value) <= 1e-5 * size, `${draw.label}: ${semantic}[${vertex}] has ${ours}, and they have ${value}`);
        });
        values += expected.length;
      }
    }
  }
  return values;
}
