// Whole descriptors: targets, depth and stencil, multisampling, the primitive state and constants.
import { colorFormats, depthFormats, scalarOf, typeOf } from '../support/formats.js';
import { overridesFor } from './overrides.js';

const features = ['depth-clip-control', 'depth32float-stencil8', 'float32-blendable', 'dual-source-blending', 'texture-formats-tier1', 'texture-formats-tier2', 'rg11b10ufloat-renderable'];
const factors = ['zero', 'one', 'src', 'one-minus-src', 'src-alpha', 'one-minus-src-alpha', 'dst', 'one-minus-dst', 'dst-alpha', 'one-minus-dst-alpha', 'src-alpha-saturated', 'constant', 'one-minus-constant'];
const secondFactors = ['src1', 'one-minus-src1', 'src1-alpha', 'one-minus-src1-alpha'];
const compares = ['never', 'less', 'equal', 'less-equal', 'greater', 'not-equal', 'greater-equal', 'always', 'always'];
const operations = ['keep', 'keep', 'zero', 'replace', 'invert', 'increment-clamp', 'decrement-clamp', 'increment-wrap', 'decrement-wrap'];

function blendComponent(r, dual) {
  if (r.chance(0.15)) {
    const factor = () => (r.chance(0.9) ? 'one' : r.pick(factors));
    return { operation: r.pick(['min', 'max']), ...r.maybe(0.5, { srcFactor: factor() }), ...r.maybe(0.9, { dstFactor: factor() }) };
  }
  const factor = () => r.pick(r.chance(dual ? 0.4 : 0.005) ? secondFactors : factors);
  return { ...r.maybe(0.4, { operation: r.pick(['add', 'subtract', 'reverse-subtract']) }), ...r.maybe(0.6, { srcFactor: factor() }), ...r.maybe(0.6, { dstFactor: factor() }) };
}

function targetState(r, format, dual) {
  const blend = { color: blendComponent(r, dual), alpha: blendComponent(r, dual) };
  return { ...r.maybe(scalarOf(format) === 'f32' ? (dual ? 0.9 : 0.4) : 0.03, { blend }), ...r.maybe(0.2, { writeMask: r.pick([0, 0, 1, 7, 8, 15, 15, 16]) }) };
}

function targetsFor(r, compatibility, dual) {
  const count = dual ? r.pick([1, 1, 1, 1, 2]) : r.pick([0, 1, 1, 1, 1, 2, 2, 3, 4, 5, 8]);
  const common = r.chance(0.3) && r.pick(colorFormats);
  let shared;
  return r.list(count, () => {
    if (r.chance(0.12)) return null;
    const format = r.chance(0.01) ? r.pick(['depth16unorm', 'rgb9e5ufloat']) : common || r.pick(r.chance(0.3) ? ['rgba8unorm', 'bgra8unorm', 'rgba16float', 'rgba32float'] : colorFormats);
    const state = targetState(r, format, dual);
    shared ??= state;
    return { format, ...(compatibility && r.chance(0.85) ? shared : state) };
  });
}

function outputsFor(r, targets, dual) {
  const type = format => typeOf(r.chance(0.01) ? 'u32' : scalarOf(format), r.chance(0.93) ? 4 : r.between(1, 3));
  if (dual) {
    const both = type(targets[0]?.format ?? 'rgba8unorm');
    return [0, 1].map(source => `@location(0) @blend_src(${source}) c${source}: ${both}`);
  }
  return targets.flatMap((target, index) => (r.chance(!target || target.writeMask === 0 ? 0.4 : 0.99) ? [`@location(${index}) c${index}: ${type(target?.format ?? 'r8unorm')}`] : []));
}

function depthStencilFor(r) {
  const format = r.chance(0.02) ? 'rgba8unorm' : r.pick(depthFormats);
  const face = () => ({ ...r.maybe(0.4, { compare: r.pick(compares) }), ...Object.assign({}, ...['failOp', 'depthFailOp', 'passOp'].map(key => r.maybe(0.4, { [key]: r.pick(operations) }))) });
  const [depth, stencil] = [format.includes('depth') ? 0.9 : 0.25, format.includes('stencil') ? 0.6 : 0.08];
  const writes = r.chance(0.4);
  return {
    format,
    ...r.maybe(depth, { depthWriteEnabled: writes }),
    ...r.maybe(writes ? depth : depth / 2, { depthCompare: r.pick(compares) }),
    ...r.maybe(stencil, { stencilFront: face() }),
    ...r.maybe(stencil, { stencilBack: face() }),
    ...r.maybe(0.1, { stencilReadMask: r.pick([0, 255]), stencilWriteMask: r.pick([0, 2 ** 32 - 1]) }),
    ...r.maybe(0.15, { depthBias: r.pick([0, 1, -2]) }),
    ...r.maybe(0.15, { depthBiasSlopeScale: r.pick([0, 0.5, -1e-3]) }),
    ...r.maybe(0.15, { depthBiasClamp: r.pick([0, 0.25]) }),
  };
}

export function descriptorCase(r) {
  const compatibility = r.chance(0.25);
  const dual = r.chance(0.12);
  const targets = targetsFor(r, compatibility, dual);
  const outputs = outputsFor(r, targets, dual && r.chance(0.9));
  if (r.chance(0.08)) outputs.push('@builtin(frag_depth) depth: f32');
  if (r.chance(0.06)) outputs.push('@builtin(sample_mask) mask: u32');

  const overrides = overridesFor(r, r.chance(0.35) ? r.between(1, 4) : 0);
  const derivative = r.chance(0.1) ? `_ = ${r.pick(['dpdx', 'dpdyCoarse', 'dpdxFine', 'dpdyFine', 'fwidthFine'])}(1.0);` : '';
  const declarations = [
    ...overrides.declarations,
    `fn slope() { ${derivative} }`,
    `@vertex fn vs() -> @builtin(position) vec4f { ${overrides.vertex.body} return vec4f(); }`,
    outputs.length > 0 ? `struct Out { ${outputs.join(', ')} }` : '',
    `@fragment fn fs() ${outputs.length > 0 ? '-> Out' : ''} { ${r.pick(['slope();', 'slope();', ''])} ${overrides.fragment.body} ${outputs.length > 0 ? 'return Out();' : ''} }`,
  ];
  const code = `enable f16; ${outputs.join().includes('blend_src') ? 'enable dual_source_blending;' : ''}\n${r.shuffled(declarations).join('\n')}`;

  const coverage = r.chance(0.3);
  const document = {
    complete: true,
    vertex: { module: { code }, constants: overrides.vertex.constants },
    ...r.maybe(0.92, { fragment: { module: { code }, targets, constants: overrides.fragment.constants } }),
    ...r.maybe(0.5, {
      primitive: {
        ...r.maybe(0.6, { topology: r.pick(['point-list', 'line-list', 'line-strip', 'triangle-list', 'triangle-strip']) }),
        ...r.maybe(0.05, { stripIndexFormat: 'uint16' }),
        ...r.maybe(0.3, { frontFace: r.pick(['cw', 'ccw']), cullMode: r.pick(['none', 'front', 'back']) }),
        ...r.maybe(0.25, { unclippedDepth: r.chance(0.7) }),
      },
    }),
    ...r.maybe(0.55, { depthStencil: depthStencilFor(r) }),
    ...r.maybe(0.35, { multisample: { ...r.maybe(0.9, { count: r.chance(0.1) ? r.pick([0, 2, 8]) : r.pick([coverage ? 4 : 1, 4, 4, 1]) }), ...r.maybe(0.2, { mask: 5 }), alphaToCoverageEnabled: coverage } }),
    device: { ...(compatibility && { featureLevel: 'compatibility' }), ...r.maybe(0.4, { features: ['shader-f16', ...features.filter(() => r.chance(0.5))] }) },
  };

  const dawnOverlooks = [];
  if (document.fragment && targets.length > 0 && targets.every(target => !target)) dawnOverlooks.push(/has no colour target and no depthStencil/);
  if (targets.some(target => target?.format === 'rgba8snorm')) dawnOverlooks.push(/maxColorAttachmentBytesPerSample/);
  return { document, dawnOverlooks, dawnRefuses: overrides.dawnRefuses };
}
