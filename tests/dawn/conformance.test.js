// The vertex-state cases that the WebGPU conformance suite describes. Each has the specification's verdict, and
// vertexlint and Dawn must both give it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { checkAll, rulesOf } from '../support/command.js';
import { formats, typeOf, vertexShader } from '../support/formats.js';
import { releaseDevices, verdict } from './dawn.js';

after(releaseDevices);

const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const empty = { arrayStride: 0, attributes: [] };
const float = shaderLocation => ({ shaderLocation, offset: 0, format: 'float32' });
const inSlot = (slot, buffer) => [...list(slot, () => null), buffer];
const slots = [0, 1, 7];

/** The attribute in each slot, alone and first and last among others. */
function* placements(attribute, arrayStride = 2048) {
  const free = list(16, float).filter(other => other.shaderLocation !== attribute.shaderLocation);
  for (const slot of slots) {
    const others = free.slice(0, { 0: 0, 1: 1, 7: 15 }[slot]).map(other => ({ ...other, format: 'unorm8' }));
    yield inSlot(slot, { arrayStride, attributes: [attribute, ...others] });
    if (slot > 0) yield inSlot(slot, { arrayStride, attributes: [...others, attribute] });
  }
}

/** `cases` yields the buffers, whether they are valid, and the shader's inputs if it has any. */
function conforms(name, rule, cases) {
  test(name, async () => {
    const all = [...cases()];
    const documents = all.map(([buffers, , inputs = []]) => ({ vertex: { module: { code: vertexShader(inputs) }, buffers } }));
    for (const [index, file] of checkAll(documents).entries()) {
      const [valid, shown] = [all[index][1], JSON.stringify(documents[index])];
      assert.equal(file.verdict === 'accepted', valid, shown);
      assert.equal(rulesOf(file).includes(rule), !valid, shown);
      assert.equal((await verdict(documents[index])).valid, valid, `Dawn: ${shown}`);
    }
  });
}

conforms('the limit on buffers', 'too-many-buffers', function* () {
  for (const count of [0, 1, 8, 9]) for (const last of [empty, null]) yield [list(count, slot => (slot === count - 1 ? last : empty)), count <= 8];
});

conforms('the limit on attributes', 'too-many-attributes', function* () {
  for (const count of [0, 1, 16, 17]) {
    for (const share of [1, 4, 17]) {
      yield [list(8, slot => ({ arrayStride: 0, attributes: list(count, float).filter((_, index) => Math.min(Math.floor(index / share), 7) === slot) })), count <= 16];
    }
  }
});

conforms('the limit on the stride', 'stride-limit', function* () {
  for (const slot of slots) for (const arrayStride of [0, 4, 256, 2044, 2048, 2052]) yield [inSlot(slot, { ...empty, arrayStride }), arrayStride <= 2048];
});

conforms('the alignment of the stride', 'stride-alignment', function* () {
  for (const slot of slots) for (const arrayStride of [0, 1, 2, 4, 2044, 2046, 2048]) yield [inSlot(slot, { ...empty, arrayStride }), arrayStride % 4 === 0];
});

conforms('the limit on locations', 'location-limit', function* () {
  for (const location of [0, 1, 15, 16]) for (const buffers of placements(float(location))) yield [buffers, location < 16];
});

conforms('locations are unique', 'duplicate-location', function* () {
  for (const [a, b] of slots.flatMap(a => slots.map(b => [a, b]))) {
    for (const [first, second] of [0, 1, 7, 15].flatMap(first => [0, 1, 7, 15].map(second => [first, second]))) {
      const attributesOf = slot => [...(slot === a ? [float(first)] : []), ...(slot === b ? [float(second)] : [])];
      yield [list(8, slot => ({ arrayStride: 256, attributes: attributesOf(slot) })), first !== second];
    }
  }
});

conforms("the limit on a shader input's location", 'location-limit', function* () {
  for (const location of [0, 1, 15, 16, 2 ** 31 - 1]) yield [[{ arrayStride: 256, attributes: [float(location)] }], location < 16, [{ location, type: 'vec4f' }]];
});

conforms('each input has an attribute', 'missing-attribute', function* () {
  for (const location of [0, 1, 4, 15]) {
    for (const buffers of placements(float(location))) {
      const without = buffers.map(buffer => buffer && { ...buffer, attributes: buffer.attributes.filter(other => other.shaderLocation !== location) });
      yield [buffers, true, [{ location, type: 'vec4f' }]];
      yield [without, false, [{ location, type: 'vec4f' }]];
    }
  }
});

conforms("an input's type matches its format", 'type-mismatch', function* () {
  for (const format of formats) {
    for (const scalar of ['f32', 'u32', 'i32']) {
      for (const components of [1, 2, 3, 4]) {
        yield [[{ arrayStride: 0, attributes: [{ ...float(0), format: format.name }] }], scalar === format.scalar, [{ location: 0, type: typeOf(scalar, components) }]];
      }
    }
  }
});

conforms('the alignment of an offset', 'offset-alignment', function* () {
  for (const { name, size, alignment } of formats) {
    for (const offset of new Set([0, size >> 1, size, 2, 4, 256 - size, 255 - size, 254 - size])) {
      for (const buffers of placements({ ...float(0), offset, format: name }, 256)) yield [buffers, offset % alignment === 0];
    }
  }
});

conforms('an attribute is contained in the stride', 'attribute-out-of-bounds', function* () {
  for (const { name, size, alignment } of formats) {
    for (const arrayStride of [0, 256, 2048]) {
      const room = arrayStride || 2048;
      for (const offset of [room - size, room - size + alignment]) {
        for (const buffers of placements({ ...float(0), offset, format: name }, arrayStride)) yield [buffers, offset + size <= room];
      }
    }
  }
});

conforms('attributes may overlap', 'attribute-out-of-bounds', function* () {
  yield [[{ arrayStride: 0, attributes: list(16, index => ({ shaderLocation: index, offset: index * 4, format: ['float32x4', 'uint32x4', 'sint32x4'][index % 3] })) }], true];
});
