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

const channels = ['r', 'rg', 'rgba'].flatMap(set =>
  ['8unorm', '8snorm', '8uint', '8sint', '16unorm', '16snorm', '16uint', '16sint', '16float', '32uint', '32sint', '32float'].map(kind => set + kind));
/** The specification's plain colour formats, and its depth and stencil formats. */
export const colorFormats = [...channels, 'rgba8unorm-srgb', 'bgra8unorm', 'bgra8unorm-srgb', 'rgb10a2uint', 'rgb10a2unorm', 'rg11b10ufloat'];
export const depthFormats = ['stencil8', 'depth16unorm', 'depth24plus', 'depth24plus-stencil8', 'depth32float', 'depth32float-stencil8'];
export const scalarOf = textureFormat => ({ uint: 'u32', sint: 'i32' })[textureFormat.slice(-4)] ?? 'f32';
