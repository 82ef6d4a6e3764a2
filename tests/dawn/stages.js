// Pairs of stages, and fragment outputs with their colour targets.
import { colorFormats, typeOf } from '../support/formats.js';

const smooth = ['', 'perspective', 'perspective, center', 'perspective, centroid', 'perspective, sample', 'linear', 'linear, center', 'linear, centroid'];
const flat = ['flat', 'flat, first', 'flat, either'];
const compatible = ['', 'perspective', 'perspective, center', 'perspective, centroid', 'flat, either'];
const fragmentBuiltins = { front_facing: 'bool', sample_index: 'u32', sample_mask: 'u32', primitive_index: 'u32', position: 'vec4f', subgroup_size: 'u32', subgroup_invocation_id: 'u32' };
const enables = { f16: 'f16', clip_distances: 'clip_distances', primitive_index: 'primitive_index', subgroup_: 'subgroups' };

const withEnables = code => Object.entries(enables).filter(([word]) => code.includes(word)).map(([, name]) => `enable ${name};\n`).join('') + code;
const declare = ({ location, type, interpolation }) => `@location(${location}) ${interpolation && `@interpolate(${interpolation}) `}v${location}: ${type}`;

function variable(r, location, compatibility) {
  const scalar = r.pick(['f32', 'f32', 'f32', 'f16', 'u32', 'i32']);
  let choices = scalar[0] === 'f' || r.chance(0.02) ? [...smooth, ...flat] : flat;
  if (compatibility && r.chance(0.95)) choices = choices.filter(choice => compatible.includes(choice));
  return { location, type: typeOf(scalar, r.between(1, 4)), interpolation: r.pick(choices) };
}

export function stageCase(r) {
  const compatibility = r.chance(0.25);
  const count = r.pick([0, 1, 2, 3, 3, 13, 14, 15, 16]);
  const outputs = r.distinct(count, Math.max(count, r.pick([8, 14, 15, 16, 17]))).map(location => variable(r, location, compatibility));
  const kept = r.pick([0.5, 1]);
  const inputs = r.shuffled(outputs.filter(() => r.chance(kept))).map(output => ({ ...output }));
  if (inputs.length > 0 && r.chance(0.4)) {
    const [input, other] = [r.pick(inputs), variable(r, r.between(0, 16), compatibility)];
    const member = r.pick(['location', 'type', 'interpolation', 'interpolation']);
    input[member] = other[member];
  }

  const members = ['@builtin(position) p: vec4f', ...outputs.map(declare)];
  if (r.chance(0.2)) members.push(`@builtin(clip_distances) clip: array<f32, ${r.between(1, 8)}>`);
  const builtins = Object.entries(fragmentBuiltins).filter(() => r.chance(0.1)).map(([name, type]) => `@builtin(${name}) ${name}: ${type}`);
  const code = withEnables(`struct Out { ${members.join(', ')} }\n@vertex fn vs() -> Out { return Out(); }\n@fragment fn fs(${[...inputs.map(declare), ...builtins].join(', ')}) {}`);
  const document = {
    vertex: { module: { code } },
    ...(r.chance(0.95) && { fragment: { module: { code }, targets: [] } }),
    primitive: { topology: r.pick(['triangle-list', 'triangle-list', 'point-list']) },
    device: compatibility ? { featureLevel: 'compatibility' } : r.pick([{}, {}, {}, {}, { features: ['shader-f16'] }, { features: ['shader-f16', 'clip-distances', 'subgroups'] }]),
  };
  const unread = output => !document.fragment || !inputs.some(input => input.location === output.location);
  const forbidden = compatibility ? outputs.filter(output => !compatible.includes(output.interpolation)) : [];
  // The two rules of compatibility mode that the specification has and Dawn does not apply.
  const dawnOverlooks = [];
  if (forbidden.length > 0 && forbidden.every(unread)) dawnOverlooks.push(/passes between the stages with .*compatibility mode/);
  if (compatibility) dawnOverlooks.push(/uses @builtin\(sample_mask\)/);
  return { document, dawnOverlooks };
}

const targetFormats = [...colorFormats, 'rgb9e5ufloat', 'depth16unorm'];
const factors = ['one', 'zero', 'src', 'src-alpha', 'one-minus-src-alpha', 'dst-alpha', 'src-alpha-saturated'];

/** Outputs against their targets. The rest of a target is left to the whole descriptors. */
export function targetCase(r) {
  const compatibility = r.chance(0.2);
  const targets = r.list(r.pick([1, 1, 2, 4, 5, 8, 9]), () => null);
  const outputs = new Map();
  for (const index of r.distinct(compatibility ? 1 : r.between(1, 2), targets.length)) {
    const format = r.pick(targetFormats);
    targets[index] = { format, ...(r.chance(0.2) && { writeMask: r.pick([0, 0, 1]) }) };
    if (/8unorm|16float/.test(format) && r.chance(0.6)) {
      targets[index].blend = { color: { srcFactor: r.pick(factors), dstFactor: r.pick(factors) }, alpha: { srcFactor: r.pick(factors) } };
    }
    const scalar = { uint: 'u32', sint: 'i32' }[format.slice(-4)] ?? r.pick(['f32', 'f32', 'f16']);
    if (r.chance(0.9)) outputs.set(index, typeOf(r.chance(0.1) ? r.pick(['f32', 'u32', 'i32']) : scalar, r.pick([1, 2, 3, 4, 4, 4])));
  }
  if (r.chance(0.15)) outputs.set(r.pick([0, 3, 4, 7, 8]), 'vec4f');

  const members = [...outputs].map(([location, type]) => `@location(${location}) c${location}: ${type}`);
  if (members.length === 0 || r.chance(0.1)) members.push(r.pick(['@builtin(frag_depth) d: f32', '@builtin(sample_mask) m: u32']));
  const code = withEnables(`struct Out { ${members.join(', ')} }\n@fragment fn fs() -> Out { return Out(); }`);
  const features = r.pick([undefined, undefined, ['shader-f16'], ['shader-f16', 'rg11b10ufloat-renderable'], ['shader-f16', 'texture-formats-tier1']]);
  return { document: { vertex: {}, fragment: { module: { code }, targets }, device: compatibility ? { featureLevel: 'compatibility' } : { features } } };
}
