// Modules that spell their inputs in roundabout ways. The layout feeds the locations that are meant and no others,
// so a wrong location or family on either side changes the verdict.
const feeds = { f32: 'float32', u32: 'uint32', i32: 'sint32' };
const blanks = [' ', ' ', '\n', '\r\n', '\t', ' /* a /* { */ b */ ', ' // } @vertex\n', ' // a\u2028', '\u200e '];
const bodies = ['', 'let b = 1; /* } */ { _ = b; }', '// }\n', 'if (1 < 2) { } else { }'];

class Module {
  constructor(r) {
    this.r = r;
    this.declarations = [];
    this.names = 0;
    // With this, "f32" means i32, but "vec2f" does not change.
    this.shadowed = r.chance(0.1);
    if (this.shadowed) this.declarations.push('alias f32 = i32;');
  }

  name() { return `${this.r.pick(['n', 'Name', '_a', 'größe', '位置'])}${this.names++}`; }

  declared(make) {
    const name = this.name();
    this.declarations.push(make(name));
    return name;
  }

  /** An expression for `value` whose literals all have one suffix. */
  expression(value, suffix, depth) {
    const r = this.r;
    if (depth === 0) return (r.chance(0.2) ? `0x${value.toString(16)}` : value) + r.pick([suffix, '']);
    const part = number => this.expression(number, suffix, depth - 1);
    const [n, shift] = [r.between(1, 5), r.between(0, 3)];
    return r.pick([
      () => `(${part(value + n)} - ${part(n)})`,
      () => `(${part(value % n)} + ${part(Math.floor(value / n))} * ${part(n)})`,
      () => `(${part(value * n + n - 1)} / ${part(n)})`,
      () => `(${part(value + 2 * (value + n))} % ${part(value + n)})`,
      () => `(${part(value << shift)} >> ${shift}u)`,
      () => `((${part(value >> 1)} << 1u) | ${part(value & 1)})`,
      () => `(${part(value ^ n)} ^ ${part(n)})`,
      () => `(${part(value + 64)} & ${part(63)})`,
      () => `(~(~${part(value)}))`,
      () => `min(${part(value + n)}, ${part(value)})`,
      () => `max(${part(value)}, ${part(0)},)`,
      () => this.declared(name => `const ${name}${suffix && r.chance(0.5) ? `: ${suffix}32` : ''} = ${part(value)};`),
    ])();
  }

  type(scalar) {
    const r = this.r;
    const count = r.between(scalar === 'f32' && this.shadowed ? 2 : 1, 4);
    const element = scalar === 'i32' && this.shadowed ? 'f32' : scalar;
    let type = count === 1 ? element : `vec${count}<${r.chance(0.2) ? this.declared(name => `alias ${name} = ${element};`) : element}>`;
    if (count > 1 && (r.chance(0.5) || (scalar === 'f32' && this.shadowed))) type = `vec${count}${scalar[0]}`;
    while (r.chance(0.25)) type = this.declared(name => `alias ${name} = ${type};`);
    return type;
  }

  input({ location, scalar }) {
    const r = this.r;
    const argument = this.expression(location, r.pick(['', 'u', 'i']), r.pick([0, 0, 1, 2]));
    return `@${r.pick(['', ' '])}location(${argument}${r.pick(['', ','])})${r.pick(blanks)}${this.name()}:${r.pick(blanks)}${this.type(scalar)}`;
  }
}

const faultyInputs = [
  'x: u32', '@location(0) x: mat2x2f', '@location(0) x: array<u32, 2>', '@location(0) x: bool', '@location(-1) x: u32', '@location(1.0) x: u32',
  '@location(0) x: Missing', '@location(1 / 0) x: u32', '@location(1u + 1i) x: u32', '@builtin(position) x: vec4f', '@builtin(vertex_index) x: i32',
  '@location(0) @location(1) x: u32', '@location(0) class: u32', '@location(missing) x: u32', '@location(0) x: vec5f', '@location(0) x: vec2h',
];

export function interfaceCase(r) {
  const module = new Module(r);
  const inputs = r.distinct(r.between(1, 5), 16).map(location => ({ location, scalar: r.pick(Object.keys(feeds)) }));
  const attributes = inputs.map(({ location, scalar }) => ({ shaderLocation: location, offset: 0, format: feeds[scalar] }));
  const fields = inputs.map(input => module.input(input));
  const vertex = { buffers: [{ arrayStride: 4, attributes }] };
  if (r.chance(0.45)) {
    r.pick([
      () => (r.pick(attributes).shaderLocation = r.between(0, 15)),
      () => (r.pick(attributes).format = r.pick(Object.values(feeds))),
      () => fields.push(module.input(r.pick(inputs))),
      () => fields.push(r.pick(faultyInputs)),
      () => (vertex.entryPoint = r.pick(['vs', 'main', 'helper', 'other'])),
    ])();
  }

  const parameters = [];
  while (fields.length > 0) {
    const members = fields.splice(0, r.between(1, 3));
    if (r.chance(0.5)) parameters.push(...members);
    else parameters.push(`${module.name()}: ${module.declared(name => `struct ${name} { ${members.join(', ')}${r.pick(['', ','])} }${r.pick(['', ';'])}`)}`);
  }
  module.declarations.push(`@vertex${r.pick(blanks)}fn vs(${parameters.join(', ')}) -> @builtin(position) vec4f { ${r.pick(bodies)} return vec4f(); }`);
  module.declarations.push(`fn helper() { ${r.pick(bodies)} }`);
  if (r.chance(0.1)) module.declarations.push(r.pick(['@fragment fn other() {}', '@vertex fn other() -> @builtin(position) vec4f { return vec4f(); }']));
  return { document: { vertex: { module: { code: r.shuffled(module.declarations).join(r.pick(blanks)) }, ...vertex } } };
}
