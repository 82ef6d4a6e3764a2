/** One valid glTF file with interleaving, quantization, a matrix, a morph target, a strip and instancing. */
export const richMesh = {
  asset: { version: '2.0' },
  buffers: [{ uri: 'rich.bin', byteLength: 4096 }],
  bufferViews: [
    { buffer: 0, byteLength: 80, byteStride: 20 },
    { buffer: 0, byteOffset: 128, byteLength: 1024 },
    { buffer: 0, byteOffset: 2048, byteLength: 12, extensions: { EXT_meshopt_compression: { buffer: 0 } } },
  ],
  accessors: [
    { bufferView: 0, componentType: 5126, type: 'VEC3', count: 4 },
    { bufferView: 0, byteOffset: 12, componentType: 5122, normalized: true, type: 'VEC3', count: 4 },
    { bufferView: 1, componentType: 5121, type: 'MAT3', count: 4 },
    { bufferView: 1, byteOffset: 48, componentType: 5126, type: 'VEC3', count: 4 },
    { bufferView: 1, byteOffset: 96, componentType: 5126, type: 'VEC3', count: 7 },
    { bufferView: 2, byteOffset: 2, componentType: 5123, type: 'SCALAR', count: 4 },
  ],
  meshes: [{ name: 'rich', primitives: [
    { attributes: { POSITION: 0, NORMAL: 1, _M: 2 }, indices: 5, mode: 5, targets: [{ POSITION: 3 }] },
    { attributes: { POSITION: 3 } },
  ] }],
  nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 4 } } } }],
};

/** A GLB up to the end of its JSON chunk, whose header promises `binarySize` bytes more. */
export function glb(json, binarySize = 0) {
  const text = JSON.stringify(json);
  const chunk = Buffer.from(text + ' '.repeat(-Buffer.byteLength(text) & 3));
  const header = Buffer.from('glTF............JSON');
  [2, 20 + chunk.length + binarySize, chunk.length].forEach((word, index) => header.writeUInt32LE(word, 4 + 4 * index));
  return Buffer.concat([header, chunk]);
}
