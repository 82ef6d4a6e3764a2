// Resource variables: each has its declaration, the entry that fits it, and the builtin calls that it can stand in.
import { colorFormats, scalarOf } from '../support/formats.js';

export const dimensions = ['1d', '2d', '2d-array', 'cube', 'cube-array', '3d'];
export const storageFormats = colorFormats.filter(format => !format.includes('srgb'));
export const accesses = { read: 'read-only', write: 'write-only', read_write: 'read-write' };
const sampleTypes = { f32: 'float', i32: 'sint', u32: 'uint' };

const spelled = dimension => dimension.replace('-', '_');
const place = (dimension, suffix) => ({ '1d': `0${suffix}`, '2d': `vec2${suffix}()`, '2d-array': `vec2${suffix}(), 0`, 'cube-array': `vec3${suffix}(), 0` })[dimension] ?? `vec3${suffix}()`;
const measure = { make: texture => `_ = textureDimensions(${texture});` };

function buffer(r) {
  const [space, type] = r.pick([['uniform', 'uniform'], ['uniform', 'uniform'], ['storage', 'read-only-storage'], ['storage, read', 'read-only-storage'], ['storage, read_write', 'storage']]);
  const [wgsl, size] = r.pick([['f32', 4], ['vec3f', 12], ['mat3x3f', 48], [type === 'uniform' ? 'array<vec4f, 2>' : 'array<vec3f>', type === 'uniform' ? 32 : 16]]);
  const entry = { ...r.maybe(type === 'uniform' ? 0.5 : 1, { type }), ...r.maybe(0.3, { minBindingSize: r.pick([0, size, size, size + 4, size - 1]) }), ...r.maybe(0.3, { hasDynamicOffset: true }) };
  return { space: `<${space}>`, type: wgsl, entry: { buffer: entry }, writable: type === 'storage', calls: [] };
}

export function sampler(r, comparison = r.chance(0.2)) {
  const entry = comparison ? { type: 'comparison' } : r.pick([{}, { type: 'filtering' }, { type: 'non-filtering' }, { type: 'non-filtering' }]);
  return { type: comparison ? 'sampler_comparison' : 'sampler', entry: { sampler: entry }, calls: [] };
}

/** A call with `sampler` takes a variable of that type. */
function texture(r) {
  const scalar = r.pick(['f32', 'f32', 'f32', 'i32', 'u32']);
  const multisampled = r.chance(0.12);
  const dimension = multisampled || r.chance(0.5) ? '2d' : r.pick(dimensions);
  const sampleType = scalar === 'f32' && r.chance(multisampled ? 0.9 : 0.3) ? 'unfilterable-float' : sampleTypes[scalar];
  const calls = [measure];
  if (!dimension.includes('cube')) calls.push({ make: t => `_ = textureLoad(${t}, ${place(dimension, 'i')}, 0);` });
  if (!multisampled && dimension !== '1d') {
    if (scalar === 'f32') calls.push({ sampler: 'sampler', make: (t, s) => `_ = textureSampleLevel(${t}, ${s}, ${place(dimension, 'f')}, 0);` });
    if (dimension !== '3d') calls.push({ sampler: 'sampler', make: (t, s) => `_ = textureGather(min(1, 2), ${t}, ${s}, ${place(dimension, 'f')});` });
  }
  const entry = { ...r.maybe(sampleType === 'float' ? 0.5 : 1, { sampleType }), ...r.maybe(dimension === '2d' ? 0.3 : 1, { viewDimension: dimension }), ...(multisampled && { multisampled }) };
  return { type: `texture_${multisampled ? 'multisampled_' : ''}${spelled(dimension)}<${scalar}>`, entry: { texture: entry }, calls };
}

function depthTexture(r) {
  const multisampled = r.chance(0.15);
  const dimension = multisampled ? '2d' : r.pick(['2d', '2d', '2d-array', 'cube', 'cube-array']);
  const calls = [measure];
  if (!dimension.includes('cube')) calls.push({ make: t => `_ = textureLoad(${t}, ${place(dimension, 'i')}, 0);` });
  if (!multisampled) {
    calls.push({ sampler: 'sampler', make: (t, s) => `_ = textureGather(${t}, ${s}, ${place(dimension, 'f')});` });
    calls.push({ sampler: 'sampler_comparison', make: (t, s) => `_ = textureSampleCompareLevel(${t}, ${s}, ${place(dimension, 'f')}, 0);` });
  }
  return { type: `texture_depth_${multisampled ? 'multisampled_' : ''}${spelled(dimension)}`, entry: { texture: { sampleType: 'depth', viewDimension: dimension, multisampled } }, calls };
}

function storageTexture(r) {
  const [access, dimension] = [r.pick(Object.keys(accesses)), r.pick(['1d', '2d', '2d', '2d-array', '3d'])];
  const format = r.pick(r.chance(0.5) ? ['r32float', 'r32uint', 'rgba8unorm'] : storageFormats);
  const calls = [measure];
  if (access !== 'write') calls.push({ make: t => `_ = textureLoad(${t}, ${place(dimension, 'i')});` });
  if (access !== 'read') calls.push({ make: t => `textureStore(${t}, ${place(dimension, 'i')}, vec4<${scalarOf(format)}>());` });
  const entry = { format, ...r.maybe(access === 'write' ? 0.5 : 1, { access: accesses[access] }), viewDimension: dimension };
  return { type: `texture_storage_${spelled(dimension)}<${format}, ${access}>`, entry: { storageTexture: entry }, writable: access !== 'read', calls };
}

function externalTexture() {
  const calls = [measure, { make: t => `_ = textureLoad(${t}, vec2i());` }, { sampler: 'sampler', make: (t, s) => `_ = textureSampleBaseClampToEdge(${t}, ${s}, vec2f());` }];
  return { type: 'texture_external', entry: { externalTexture: {} }, calls };
}

export const resourceKinds = [buffer, buffer, buffer, sampler, texture, texture, texture, depthTexture, storageTexture, externalTexture];
