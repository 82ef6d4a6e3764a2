// Modules whose declarations are each right, or wrong in one way. Most are used by no entry point.
const scalars = ['f32', 'u32', 'i32'];

class Module {
  constructor(r) {
    this.r = r;
    this.declarations = [];
    this.statements = { vertex: [], fragment: [], compute: [] };
    this.names = 0;
    // Few slips in each, so that one that is missed changes the verdict.
    this.rate = r.pick([0, 0.02, 0.04, 0.08]);
  }

  slips() { return this.r.chance(this.rate); }
  either(right, wrong) { return this.r.pick(this.slips() ? wrong : right); }
  declared(make) {
    const name = `n${this.names++}`;
    this.declarations.push(make(name));
    return name;
  }

  length() {
    const value = this.either(['1', '2', '3u', '4i', '1 + 1', '2,'], ['0', '-1', '2.0', 'true', '2, 3', 'missing', '1u - 2u', '0x7fffffff']);
    if (this.slips()) return this.declared(name => `override ${name} = 4;`);
    return this.r.chance(0.2) && !value.includes(',') ? this.declared(name => `const ${name} = ${value};`) : value;
  }

  /** `may` lists what the place takes beyond numbers: bool, atomic, array and runtime. */
  type(may, depth = 0) {
    const r = this.r;
    const takes = what => may.includes(what) || this.slips();
    const inner = may.filter(what => what !== 'runtime');
    const size = () => r.between(2, 4);
    const makers = [
      () => this.either([...scalars, 'f16'], ['f64x', 'vec5f', 'f32<f32>', 'sampler', 'texture_2d<f32>', 'ptr<function, f32>', 'vec3', 'array']),
      () => `vec${size()}<${this.either([...scalars, 'f16'], ['vec2f', 'atomic<u32>', 'f32, f32', 'array<f32, 2>'])}>`,
      () => `vec${size()}${r.pick([...'fuih'])}`,
      () => `mat${size()}x${size()}${this.either(['f', 'h', '<f32>'], ['u', '<i32>', '<bool>', '<vec2f>'])}`,
    ];
    if (takes('bool')) makers.push(() => r.pick(['bool', 'vec2<bool>']));
    if (takes('atomic')) makers.push(() => `atomic<${this.either(['u32', 'i32'], ['f32', 'bool', 'vec2u', 'f16'])}>`);
    if (depth < 3) {
      if (takes('array')) makers.push(() => `array<${this.type(inner, depth + 1)}, ${this.length()}>`);
      if (takes('runtime')) makers.push(() => `array<${this.type(inner, depth + 1)}>`);
      makers.push(() => this.struct(may, depth + 1), () => this.declared(name => `alias ${name} = ${this.type(may, depth + 1)};`));
    }
    return r.pick(makers)();
  }

  struct(may, depth) {
    const r = this.r;
    const count = r.between(1, 3);
    return this.declared(name => {
      const members = r.list(count, index => {
        const isLast = index === count - 1 && depth <= 1;
        const type = this.slips() && r.chance(0.1) ? name : this.type(may.filter(what => what !== 'runtime' || isLast), depth);
        const attribute = r.chance(0.2) ? this.either(['@align(64)', '@align(256)', '@size(40960)'], ['@align(3)', '@align(0)', '@align(4)', '@align(2)', '@size(2)', '@size(0)', '@location(0)', '@builtin(position)', '@size(1.0)']) : '';
        return `${attribute} m${this.slips() ? 0 : index}: ${type}`;
      });
      return `struct ${name} { ${members.join(', ')} }`;
    });
  }

  handle() {
    return this.r.pick([
      () => this.either(['sampler', 'sampler_comparison', 'texture_depth_2d', 'texture_external'], ['sampler<f32>', 'texture_2d', 'texture_depth_2d<f32>', 'f32']),
      () => `texture_${this.r.pick(['1d', '2d', 'cube', 'multisampled_2d'])}<${this.either(scalars, ['f16', 'bool', 'vec4f', 'f32, f32'])}>`,
      () => `texture_storage_2d<${this.either(['rgba8unorm', 'r32float', 'bgra8unorm', 'r8unorm'], ['rgba8', 'depth16unorm', 'f32'])}${this.either([', read', ', write', ', read_write'], ['', ', both', ', read, read'])}>`,
    ])();
  }

  variable() {
    const r = this.r;
    const [space, may, stages] = r.pick([
      ['<uniform>', ['array'], 'vfc'], ['<storage>', ['array', 'runtime'], 'vfc'], ['<storage, read_write>', ['array', 'runtime', 'atomic'], 'fc'],
      ['<private>', ['array', 'bool'], 'vfc'], ['<workgroup>', ['array', 'bool', 'atomic'], 'c'], ['<immediate>', [], ''], ['', [], ''],
    ]);
    const isBound = !/private|workgroup|immediate/.test(space) !== this.slips();
    const numbers = isBound ? this.either([`@group(0) @binding(${this.names})`], ['@group(0)', '@group(-1) @binding(0)', '@group(0) @binding(0.5)', '@group(0) @binding(999)']) : '';
    const spelled = this.either([space], ['<function>', '<storage, write>', '<uniform, read>', '<private, read_write>', '<shared>', '<handle>', '']);
    const type = space ? this.type(may) : this.handle();
    const hasInitializer = (space === '<private>' && r.chance(0.3)) || this.slips();
    const name = this.declared(own => `${numbers} var${spelled} ${own}: ${hasInitializer ? `u32 = ${this.value('u32', true)}` : type};`);
    for (const stage of Object.keys(this.statements)) {
      const isUsed = stages.includes(stage[0]) ? r.chance(0.2) : this.slips() || (space === '<immediate>' && r.chance(0.3));
      if (isUsed && spelled === space) this.statements[stage].push(`_ = ${space ? '&' : ''}${name};`);
    }
  }

  value(type, takesOverrides) {
    const right = { u32: ['1', '2u', 'u32(1.5)', '1u << 3', 'max(1u, 2)'], i32: ['1', '-2i', 'abs(-3)'], f32: ['1', '1.5', '2f', 'sqrt(2.0)', 'vec2(1.0, 2.0).x'], bool: ['true', '1 < 2'] }[type];
    const wrong = { u32: ['-1', '1i', '1.5', '1u / 0u', '0x100000000'], i32: ['1u', 'true', '0x80000000'], f32: ['1u', 'false', 'sqrtt(2.0)'], bool: ['1', '0.5'] }[type];
    if (this.slips()) return this.r.pick(['missing', '', this.declared(name => `var<private> ${name}: ${type};`)]);
    if (this.r.chance(0.2)) return this.declared(name => `${takesOverrides || this.slips() ? 'override' : 'const'} ${name}: ${type} = ${this.r.pick(right)};`);
    return this.either(right, wrong);
  }

  constant(keyword) {
    const r = this.r;
    const type = r.pick([...scalars, 'bool']);
    const id = keyword === 'override' && r.chance(0.4) ? `@id(${this.either([100 + this.names], [7, 7, 65536, -1])}) ` : '';
    const forms = [() => `: ${type} = ${this.value(type, keyword === 'override')}`, () => ` = ${this.value(type, keyword === 'override')}`];
    if (keyword === 'override' || this.slips()) forms.push(() => this.either([`: ${type}`], ['', ': vec2f', ': array<f32, 2>', ': atomic<u32>']));
    this.declared(name => `${id}${keyword} ${name}${this.slips() && r.chance(0.2) ? ` = ${name} + 1` : r.pick(forms)()};`);
  }

  pointer() {
    const [space, access, may] = this.r.pick([
      ['function', '', ['bool', 'array']], ['private', '', ['bool', 'array']], ['workgroup', '', ['atomic', 'array']], ['uniform', '', ['array']],
      ['storage', ', read_write', ['atomic', 'runtime']], ['storage', '', ['runtime']],
    ]);
    return `ptr<${this.either([space], ['nowhere'])}, ${this.type(may)}${this.either([access], [', write', ', read'])}>`;
  }

  helper() {
    const r = this.r;
    const parameters = r.list(r.between(0, 3), index => `p${this.slips() ? 0 : index}: ${r.pick([() => this.type(['bool', 'array']), () => this.pointer(), () => this.handle()])()}`);
    this.declared(name => `fn ${name}(${parameters.join(', ')}) {}`);
    if (this.slips()) this.declared(name => `fn ${name}() { ${name}(); }`);
  }

  assertion() {
    const four = this.declared(name => `const ${name} = 4;`);
    this.declarations.push(`const_assert ${this.either(
      [`${four} == 4`, `(${four} + 1) > 4 && true`, `!(${four} < 4)`, `${four} != 4 || ${four} >= 4`, 'sin(1.0) < 1.0'],
      [`${four} != 4`, `${four} <= 3 || false`, 'false', four, `(${four} == 4) && (${four} > 4)`, 'missing'])};`);
  }
}

export function declarationCase(r) {
  const module = new Module(r);
  const makers = [
    () => module.variable(), () => module.variable(), () => module.variable(), () => module.constant('const'), () => module.constant('override'),
    () => module.helper(), () => module.assertion(), () => module.struct(['bool', 'atomic', 'array', 'runtime'], 1),
  ];
  for (let count = r.between(2, 6); count > 0; count--) r.pick(makers)();
  const { vertex, fragment, compute } = module.statements;
  const size = module.either(['1', '8, 8', '2u, 2', '1, 1, 1,'], ['0', '1.0', '1u, 1i', '1, 1, 1, 1', '', '-1']);
  const code = [
    'enable f16;',
    r.chance(0.2) ? module.either(['requires packed_4x8_integer_dot_product;', 'diagnostic(off, derivative_uniformity);'], ['requires nothing;', 'diagnostic(loud, derivative_uniformity);']) : '',
    ...r.shuffled(module.declarations),
    '@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }',
    `@vertex fn other() -> @builtin(position) vec4f { ${vertex.join(' ')} return vec4f(); }`,
    `@fragment fn fs() { ${fragment.join(' ')} }`,
    `@compute @workgroup_size(${size}) fn cs() { ${compute.join(' ')} }`,
  ].join('\n');
  return { document: { vertex: { module: { code }, entryPoint: 'vs' } }, dawnRefuses: [/array count .* must be less than 65536/] };
}
