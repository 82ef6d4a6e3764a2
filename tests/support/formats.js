// The specification's vertex formats, worked out from their names.
const plain = ['uint8', 'sint8', 'unorm8', 'snorm8', 'uint16', 'sint16', 'unorm16', 'snorm16', 'float16', 'float32', 'uint32', 'sint32'];
const names = plain.flatMap(base => (base.endsWith('32') ? ['', 'x2', 'x3', 'x4'] : ['', 'x2', 'x4']).map(count => base + count));

export const formats = [...names, 'unorm10-10-10-2', 'unorm8x4-bgra', 'snorm10-10-10-2'].map(name => {
  const [, kind, bits, count] = /^([a-z]+)(\d+)(?:x(\d))?/.exec(name);
  const components = bits === '10' ? 4 : Number(count ?? 1);
  const size = bits === '10' ? 4 : (components * bits) / 8;
  return { name, components, size, alignment: Math.min(size, 4), scalar: { uint: 'u32', sint: 'i32' }[kind] ?? 'f32' };
});

export const typeOf = (scalar, components) => (components === 1 ? scalar : `vec${components}<${scalar}>`);
export const alignUp = (value, alignment) => Math.ceil(value / alignment) * alignment;

export function vertexShader(inputs) {
  const parameters = inputs.map(({ location, type }, index) => `@location(${location}) in${index}: ${type}`);
  return `@vertex fn vs(${parameters.join(', ')}) -> @builtin(position) vec4f { return vec4f(); }`;
}
