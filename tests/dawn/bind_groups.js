// Shaders that use resources in roundabout ways, under "auto" or under a layout that has only what they use. So a use
// that is missed lets a faulty entry pass, and one that is imagined finds no entry.
import { lookalike } from './lookalikes.js';
import { accesses, dimensions, resourceKinds, sampler, storageFormats } from './resources.js';

const stageBits = { vertex: 1, fragment: 2, compute: 4 };
const features = ['texture-formats-tier1', 'texture-formats-tier2', 'bgra8unorm-storage'];

export class Module {
  constructor(r) {
    this.r = r;
    this.variables = [];
    this.declarations = [];
    this.spareNames = r.shuffled(['x', 'rgb', 'lights', 'größe', 'color']);
    this.names = 0;
    this.pairHelpers = new Map();
    this.sharesPairHelper = false;
  }

  fresh() { return `n${this.names++}`; }

  add(resource) {
    const r = this.r;
    const twin = this.variables.length > 0 && r.chance(0.06 / this.variables.length) && r.pick(this.variables);
    const group = twin ? twin.group : r.chance(0.005) ? 4 : r.pick([0, 0, 0, 1, 2, 3]);
    const binding = twin ? twin.binding : r.chance(0.01) ? r.pick([999, 1000]) : this.variables.length * 2 + r.between(0, 1);
    const variable = { ...resource, name: this.spareNames.pop() ?? this.fresh(), group, binding, stages: 0 };
    let type = variable.type;
    if (r.chance(0.1)) this.declarations.push(`alias ${(type = this.fresh())} = ${variable.type};`);
    const numbers = r.shuffled([`@group(${group})`, `@binding(${r.chance(0.1) ? `${binding + 1}u - 1` : binding})`]);
    this.declarations.push(`${numbers.join(' ')} var${variable.space ?? ''} ${variable.name}: ${type};`);
    this.variables.push(variable);
    return variable;
  }

  /** Hands the variables down through the parameters of `depth` functions, whose names may be those of other variables. */
  passedDown(variables, make, depth) {
    if (depth === 0) return make;
    const inner = this.passedDown(variables, make, depth - 1);
    const helper = this.fresh();
    const names = this.r.shuffled(['x', 'rgb', 'lights', 'p', 'q']);
    const order = this.r.shuffled(variables.map((_, index) => index));
    this.declarations.push(`fn ${helper}(unused: vec2<f32>, ${order.map(index => `${names[index]}: ${variables[index].type}`)}) { ${inner(...names)} }`);
    return (...given) => `${helper}(vec2<f32>(0, 1), ${order.map(index => (this.r.chance(0.1) ? `(${given[index]})` : given[index]))});`;
  }

  builtinCall(variable, stage) {
    const r = this.r;
    const call = r.pick([...variable.calls, variable.calls.at(-1)]);
    const parties = [variable];
    if (call.sampler) {
      const fitting = this.variables.filter(other => other.type === call.sampler);
      parties.push(fitting.length > 0 && r.chance(0.7) ? r.pick(fitting) : this.add(sampler(r, call.sampler !== 'sampler')));
      parties[1].stages |= stageBits[stage];
    }
    const key = `${variable.type} ${call.sampler}`;
    const shared = call.sampler && r.chance(0.5) && this.pairHelpers.get(key);
    this.sharesPairHelper ||= Boolean(shared);
    const depth = r.pick([0, 0, 1, 2]);
    const make = shared || this.passedDown(parties, call.make, depth);
    if (depth > 0) this.pairHelpers.set(key, make);
    return make(...parties.map(party => party.name));
  }

  use(variable, stage) {
    const r = this.r;
    const { name, space } = variable;
    variable.stages |= stageBits[stage];
    const mention = space ? `&${name}` : name;
    const mentions = [`_ = ${mention};`, `{ { let ${name} = 1; } _ = ${mention}; }`, `{ _ = ${mention}; let ${name} = 1; }`, `{ for (var ${name} = 0; false;) {} _ = ${mention}; }`];
    if (space) mentions.push(`{ let ${name} = &${name}; }`);
    let statement = variable.calls.length > 0 && r.chance(0.85) ? this.builtinCall(variable, stage) : r.pick(mentions);
    if (r.chance(0.15)) statement = `if false { ${statement} }`;
    while (r.chance(0.3)) {
      const helper = this.fresh();
      this.declarations.push(`fn ${helper}() { ${statement} }`);
      statement = `${helper}();`;
    }
    return statement;
  }

  body(stage, share) {
    const r = this.r;
    return [...this.variables].map(variable => {
      if (r.chance(variable.writable && stage === 'vertex' ? 0.02 : share)) return this.use(variable, stage);
      return variable.space && variable.type.includes('array') ? '' : lookalike(r, variable.name, this.fresh(), this.declarations);
    }).join('\n');
  }
}

function spoil(r, entry, entries) {
  const change = (kind, key, values) => () => entry[kind] && (entry[kind] = { ...entry[kind], [key]: r.pick(values) });
  const ofKind = {
    buffer: [change('buffer', 'type', ['uniform', 'storage', 'read-only-storage'])],
    sampler: [change('sampler', 'type', ['filtering', 'non-filtering', 'comparison'])],
    texture: [change('texture', 'sampleType', ['float', 'unfilterable-float', 'depth', 'sint', 'uint']), change('texture', 'viewDimension', dimensions), change('texture', 'multisampled', [true, false])],
    storageTexture: [change('storageTexture', 'access', Object.values(accesses)), change('storageTexture', 'format', [...storageFormats, 'rgba8unorm-srgb', 'depth16unorm']), change('storageTexture', 'viewDimension', dimensions)],
  };
  const kind = Object.keys(entry).at(-1);
  const another = r.pick(resourceKinds)(r).entry;
  r.pick(ofKind[kind] && r.chance(0.55) ? ofKind[kind] : [
    () => (entry.visibility = r.between(0, 8)),
    () => (entry.visibility = r.between(0, 7)),
    () => (entry.binding = r.pick([r.between(0, 8), 999, 1000])),
    () => entries.splice(entries.indexOf(entry), 1),
    () => entries.push({ ...entry }),
    () => delete entry[kind] && Object.assign(entry, another),
    () => (r.chance(0.5) ? delete entry[kind] : Object.assign(entry, another)),
  ])();
}

export function layoutFor(r, variables, immediateSize) {
  const groups = [];
  for (const { group, binding, stages, entry, writable } of r.shuffled(variables)) {
    if (stages === 0 && r.chance(0.8)) continue;
    const { entries } = (groups[group] ??= { entries: [] });
    const visibility = stages | (r.chance(0.2) ? r.pick([2, 4, writable ? 4 : 1]) : 0);
    const first = entries.find(other => other.binding === binding);
    if (first && r.chance(0.8)) first.visibility |= visibility;
    else entries.push({ binding, visibility, ...entry });
  }
  const listed = groups.filter(Boolean);
  if (listed.length > 0 && r.chance(0.35)) {
    const { entries } = r.pick(listed);
    spoil(r, r.pick(entries), entries);
  }
  const length = groups.length + (r.chance(0.1) ? r.pick([1, 1, 2, groups.length > 0 ? -1 : 0]) : 0);
  return { bindGroupLayouts: r.list(length, index => groups[index] ?? r.pick([null, { entries: [] }])), ...r.maybe(0.9, { immediateSize: immediateSize + (r.chance(immediateSize > 0 ? 0.4 : 0.02) ? r.pick([2, 4, 64, immediateSize > 0 ? -4 : 68]) : 0) }) };
}

export function bindGroupCase(r) {
  const module = new Module(r);
  // A crowd of one kind comes up against the limits.
  const crowd = r.chance(0.25) && r.pick(resourceKinds);
  const count = crowd ? r.pick([3, 4, 5, 8, 9, 12, 13, 15, 16, 16, 17]) : r.between(1, 5);
  for (let index = 0; index < count; index++) module.add((crowd || r.pick(resourceKinds))(r));
  if (crowd && r.chance(0.4)) module.add(r.pick(resourceKinds)(r));
  const bodies = { vertex: module.body('vertex', crowd ? r.pick([0, 0, 1]) : 0.3), fragment: module.body('fragment', crowd ? 0.97 : 0.7) };

  const immediateSize = r.chance(0.06) ? r.pick([4, 16, 64, 68]) : 0;
  if (immediateSize > 0) {
    module.declarations.push(`struct Immediate { @size(${immediateSize}) first: f32 } var<immediate> immediate_data: Immediate;`);
    bodies[r.pick(['vertex', 'fragment'])] += r.pick(['_ = immediate_data.first;', '_ = immediate_data;', '']);
  }
  const declarations = [...module.declarations, `@vertex fn vs() -> @builtin(position) vec4f { ${bodies.vertex} return vec4f(); }`, `@fragment fn fs() -> @location(0) vec4f { ${bodies.fragment} return vec4f(); }`];
  const code = r.shuffled(declarations).join('\n');
  const document = {
    complete: true,
    layout: r.chance(0.3) ? 'auto' : layoutFor(r, module.variables, immediateSize),
    vertex: { module: { code } },
    fragment: { module: { code }, targets: [{ format: 'rgba8unorm' }] },
    device: { ...r.maybe(crowd ? 0.4 : 0.2, { featureLevel: 'compatibility' }), ...r.maybe(0.3, { features: features.filter(() => r.chance(0.4)) }) },
  };
  // Dawn pairs every texture that a function is given with every sampler that it is given, not call by call.
  return { document, dawnRefuses: module.sharesPairHelper ? [/used statically with a sampler|sampler.* combinations/i] : [] };
}
