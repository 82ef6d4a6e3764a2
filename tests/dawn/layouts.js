// Layouts, and draws of them, that are valid or just short of it.
import { alignUp, formats, typeOf } from '../support/formats.js';

/** A valid layout, with each attribute's format beside it in `all`. */
export function validLayout(r, attributes, slots) {
  const buffers = r.list(slots, () => (r.chance(0.15) ? null : { arrayStride: 0, stepMode: r.pick(['vertex', 'instance']), attributes: [] }));
  const used = buffers.filter(Boolean);
  const all = r.distinct(used.length > 0 ? attributes : 0, 16).map(shaderLocation => {
    const [buffer, format] = [r.pick(used), r.pick(formats)];
    const attribute = { shaderLocation, offset: alignUp(buffer.arrayStride, format.alignment), format: format.name };
    buffer.attributes.push(attribute);
    buffer.arrayStride = attribute.offset + format.size;
    return { buffer, attribute, format };
  });
  for (const buffer of used) buffer.arrayStride = r.chance(0.1) ? 0 : alignUp(buffer.arrayStride, 4) + r.pick([0, 0, 0, 4, 16]);
  return { buffers, all };
}

function disturb(r, buffers, all) {
  const { buffer, attribute, format } = r.pick(all);
  const room = buffer.arrayStride || 2048;
  r.pick([
    () => (buffer.arrayStride = Math.max(0, buffer.arrayStride + r.pick([-4, -2, -1, 1, 2, 4]))),
    () => (buffer.arrayStride = r.pick([0, 2044, 2048, 2052, 2 ** 32, 2 ** 32 + 16])),
    () => (attribute.offset = Math.max(0, attribute.offset + r.between(-4, 4))),
    () => (attribute.offset = Math.max(0, room - format.size + r.pick([0, 0, 1, 2, 4, -1, -4]))),
    () => (attribute.offset = r.pick([2 ** 32, 2 ** 32 - 4, 2 ** 53 - 4])),
    () => (attribute.shaderLocation = r.pick([15, 16, 17, 255, 256, 2 ** 32 - 1])),
    () => (attribute.shaderLocation = r.pick(all).attribute.shaderLocation),
    () => (attribute.format = r.pick([...formats.map(known => known.name), 'unorm8x3', 'Float32'])),
    () => buffer.attributes.push({ ...attribute, shaderLocation: r.between(0, 17) }),
    () => buffers.push(r.pick([null, { arrayStride: 0, attributes: [] }])),
  ])();
}

export function layoutCase(r) {
  const { buffers, all } = validLayout(r, r.pick([1, 2, 3, 5, 14, 15, 16]), r.pick([1, 2, 3, 7, 8]));
  const inputs = all.filter(() => r.chance(0.7)).map(({ attribute, format }) => {
    let scalar = r.chance(0.015) ? r.pick(['f32', 'u32', 'i32']) : format.scalar;
    if (scalar === 'f32' && r.chance(0.1)) scalar = 'f16';
    return `@location(${attribute.shaderLocation}) a${attribute.shaderLocation}: ${typeOf(scalar, r.between(1, 4))}`;
  });
  for (const builtin of ['vertex_index', 'instance_index']) if (r.chance(0.3)) inputs.push(`@builtin(${builtin}) ${builtin}: u32`);
  for (let count = all.length > 0 ? r.pick([0, 1, 1, 2]) : 0; count > 0; count--) disturb(r, buffers, all);

  const code = `${inputs.join().includes('f16') ? 'enable f16; ' : ''}@vertex fn vs(${inputs.join(', ')}) -> @builtin(position) vec4f { return vec4f(); }`;
  const device = r.pick([{}, {}, {}, { featureLevel: 'compatibility' }, { features: [] }, { features: ['shader-f16'] }]);
  return { document: { vertex: { module: { code }, buffers }, device } };
}

const maxBufferSize = 2 ** 28;

/** Binds about as many bytes as are needed, at an offset that is usually aligned. */
function binding(r, needed, alignment) {
  const size = Math.max(0, needed + (r.chance(0.15) ? r.pick([-4, -2, -1]) : r.pick([0, 0, 1, 4, 64])));
  const offset = r.pick([0, 0, 1, 3]) * alignment + (r.chance(0.05) ? r.between(1, 3) : 0);
  if (r.chance(0.01)) return { bufferSize: maxBufferSize + r.between(0, 1), offset, size };
  if (r.chance(0.5)) return { bufferSize: r.chance(0.02) ? Math.max(0, offset - 1) : offset + size, offset };
  return { bufferSize: Math.max(0, offset + size + (r.chance(0.08) ? -1 : r.pick([0, 8]))), offset, size };
}

export function drawCase(r) {
  const { buffers, all } = validLayout(r, r.between(0, 4), r.between(0, 3));
  const count = () => (r.chance(0.01) ? 2 ** 32 - 1 : r.pick([0, 1, 2, 3, 7]));
  const [first, elements] = [r.chance(0.3) ? count() : 0, count()];
  const draw = { instanceCount: count(), firstInstance: r.chance(0.3) ? count() : 0 };
  const indexed = r.chance(0.5);
  Object.assign(draw, indexed ? { indexCount: elements, firstIndex: first, baseVertex: r.between(-3, 3) } : { vertexCount: elements, firstVertex: first });

  draw.vertexBuffers = buffers.map(buffer => {
    if (r.chance(buffer ? 0.04 : 0.7)) return null;
    const steps = buffer?.stepMode === 'instance' ? draw.firstInstance + draw.instanceCount : first + elements;
    const extent = Math.max(0, ...all.filter(entry => entry.buffer === buffer).map(entry => entry.attribute.offset + entry.format.size));
    return binding(r, steps === 0 ? 0 : (Math.min(steps, 20) - 1) * (buffer?.arrayStride ?? 4) + extent, 4);
  });
  if (r.chance(0.04)) draw.vertexBuffers = [...r.list(r.pick([7, 8]), slot => draw.vertexBuffers[slot] ?? null), { bufferSize: 4 }];

  const [format, size] = r.pick([['uint16', 2], ['uint32', 4]]);
  if (r.chance(indexed ? 0.96 : 0.1)) draw.indexBuffer = { format, ...binding(r, Math.min(first + elements, 20) * size, size) };
  // Dawn's null backend has 512 MiB, and running out of it is no verdict on the draw.
  const largest = [...draw.vertexBuffers, draw.indexBuffer].filter(bound => bound?.bufferSize === maxBufferSize);
  for (const bound of largest.slice(1)) bound.bufferSize /= 2;
  const primitive = { topology: r.pick(['point-list', 'line-list', 'line-strip', 'triangle-list', 'triangle-strip']) };
  if (r.chance(primitive.topology.endsWith('strip') ? 0.9 : 0.03)) primitive.stripIndexFormat = r.chance(0.9) ? format : r.pick(['uint16', 'uint32']);
  return { document: { vertex: { buffers }, primitive, draws: [draw] } };
}
