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

const componentTypes = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Uint32Array: 5125, Float32Array: 5126 };
const elementSizes = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4 };
const bytesOf = array => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const padded = bytes => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3)]);

/**
 * A mesh with real bytes, as `json` whose one buffer has no uri, and that buffer's `bytes`. An attribute is
 * `[type, typed array, other members of the accessor]`, and `indices` is a typed array. Each gets a packed view.
 */
export function meshOf(...primitives) {
  const json = { asset: { version: '2.0' }, bufferViews: [], accessors: [] };
  const parts = [];
  let byteLength = 0;
  const accessor = ([type, array, more]) => {
    const bufferView = json.bufferViews.push({ buffer: 0, byteOffset: byteLength, byteLength: array.byteLength }) - 1;
    byteLength += parts[parts.push(padded(bytesOf(array))) - 1].length;
    return json.accessors.push({ bufferView, type, componentType: componentTypes[array.constructor.name], count: array.length / elementSizes[type], ...more }) - 1;
  };
  const accessors = attributes => Object.fromEntries(Object.entries(attributes).map(([semantic, data]) => [semantic, accessor(data)]));
  json.meshes = [{
    primitives: primitives.map(({ attributes, indices, targets, mode }) => ({
      attributes: accessors(attributes), indices: indices && accessor(['SCALAR', indices]), targets: targets?.map(accessors), mode,
    })),
  }];
  json.buffers = [{ byteLength }];
  return { json, bytes: Buffer.concat(parts) };
}

export function asGlb({ json, bytes }) {
  const header = Buffer.from('....BIN\0');
  header.writeUInt32LE(bytes.length);
  return Buffer.concat([glb(json, header.length + bytes.length), header, bytes]);
}

/** By default the bytes are in a data URI. */
export const asGltf = ({ json, bytes }, uri = `data:application/octet-stream;base64,${bytes.toString('base64')}`) => ({ ...json, buffers: [{ ...json.buffers[0], uri }] });

/** Any topology and any component type, so that most cannot be bound as they are stored. */
export function randomMesh(r) {
  const primitive = () => {
    const count = r.between(3, 40);
    const floats = type => [type, Float32Array.from(r.list(count * elementSizes[type], () => 2 * r.fraction() - 1))];
    const normalized = (type, arrays) => [type, r.pick(arrays).from(r.list(count * elementSizes[type], () => r.between(0, 0xffff))), { normalized: true }];
    const either = (type, arrays) => (r.chance(0.3) ? floats(type) : normalized(type, arrays));
    const [signed, unsigned] = [[Int8Array, Int16Array], [Uint8Array, Uint16Array]];
    return {
      attributes: {
        POSITION: either('VEC3', signed),
        ...r.maybe(0.7, { NORMAL: either('VEC3', signed) }),
        ...r.maybe(0.7, { TEXCOORD_0: either('VEC2', unsigned) }),
        ...r.maybe(0.5, { COLOR_0: either(r.pick(['VEC3', 'VEC4']), unsigned) }),
        ...r.maybe(0.5, { _ID: ['SCALAR', r.pick(unsigned).from(r.list(count, index => index))] }),
      },
      ...r.maybe(0.7, { indices: r.pick([...unsigned, Uint32Array]).from(r.list(6 * r.between(1, 5), () => r.between(0, count - 1))) }),
      ...r.maybe(0.3, { targets: [{ POSITION: floats('VEC3') }] }),
      mode: r.between(0, 6),
    };
  };
  return meshOf(...r.list(r.between(1, 3), primitive));
}

/** A layout of `float32x3`, `snorm8x4` and `float16x2`, and the flags that fill in what a mesh lacks for it. */
export const compactBuffers = [{ arrayStride: 20, attributes: [
  { shaderLocation: 0, offset: 0, format: 'float32x3', label: 'position' },
  { shaderLocation: 1, offset: 12, format: 'snorm8x4', label: 'normal' },
  { shaderLocation: 2, offset: 16, format: 'float16x2', label: 'uv' },
] }];
export const defaults = { NORMAL: [0, 0, 1], TEXCOORD_0: [0.25, 0.5] };
export const defaultFlags = Object.entries(defaults).flatMap(([semantic, value]) => ['--default', `${semantic}=${value}`]);

/** The buffer file that `richMesh` names. */
export const richBytes = { 'rich.bin': Buffer.alloc(richMesh.buffers[0].byteLength) };
