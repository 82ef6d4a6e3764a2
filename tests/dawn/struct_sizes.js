// Buffer types whose size is worked out here, from WGSL's rules. The layout's minBindingSize is that size or one byte
// less, so Dawn confirms the size, and vertexlint agrees in both cases only if it finds the same.
import { alignUp } from '../support/formats.js';

class Types {
  constructor(r, atomics) {
    this.r = r;
    this.atomics = atomics;
    this.declarations = [];
  }

  declared(make) {
    const name = `T${this.declarations.length}`;
    this.declarations.push(make(name));
    return name;
  }

  number(value) {
    const r = this.r;
    const n = r.between(1, 4);
    return r.pick([
      () => `${value}`,
      () => `${value}${r.pick(['u', 'i', ''])}`,
      () => `0x${value.toString(16)}`,
      () => `${value + n} - ${n}`,
      () => `(${value << n} >> ${n})`,
      () => `${value * n}u / ${n}`,
      () => `max(${value}, 1)`,
      () => `u32(${value}i)`,
      () => {
        const inner = this.number(value);
        return this.declared(name => `const ${name} = ${inner};`);
      },
    ])();
  }

  numeric() {
    const r = this.r;
    const [scalar, bytes] = r.pick([['f32', 4], ['f32', 4], ['i32', 4], ['u32', 4], ['f16', 2]]);
    const rows = r.between(1, 4);
    const align = bytes * (rows === 3 ? 4 : rows);
    if (rows === 1) return { text: this.atomics && scalar[0] !== 'f' && r.chance(0.5) ? `atomic<${scalar}>` : scalar, size: bytes, align };
    const element = r.pick([`<${scalar}>`, scalar === 'f16' ? 'h' : scalar[0]]);
    if (scalar[0] !== 'f' || r.chance(0.6)) return { text: `vec${rows}${element}`, size: rows * bytes, align };
    const columns = r.between(2, 4);
    return { text: `mat${columns}x${rows}${element}`, size: columns * align, align };
  }

  /** An open array has no length, and counts as one element. */
  array(depth, open) {
    const element = this.type(depth - 1);
    const length = open ? 1 : this.r.between(1, 5);
    const text = open ? `array<${element.text}>` : `array<${element.text}, ${this.number(length)}>`;
    return { text, size: length * alignUp(element.size, element.align), align: element.align };
  }

  struct(depth, open) {
    const r = this.r;
    const count = r.between(1, 5);
    let [end, align] = [0, 1];
    const members = r.list(count, index => {
      const isOpen = open && index === count - 1;
      const member = isOpen ? this.array(depth, true) : this.type(depth - 1);
      const attributes = [];
      if (r.chance(0.15)) attributes.push(`@align(${this.number((member.align <<= r.between(0, 3)))})`);
      if (!isOpen && r.chance(0.15)) attributes.push(`@size(${this.number((member.size += r.between(0, 20)))})`);
      end = alignUp(end, member.align) + member.size;
      align = Math.max(align, member.align);
      return `${r.shuffled(attributes).join(' ')} m${index}: ${member.text}`;
    });
    return { text: this.declared(name => `struct ${name} { ${members.join(', ')}${r.pick(['', ','])} }`), size: alignUp(end, align), align };
  }

  type(depth, open = false) {
    const r = this.r;
    let type;
    if (!open && (depth <= 0 || r.chance(0.6 - 0.17 * depth))) type = this.numeric();
    else type = r.chance(0.35) ? this.array(depth, open) : this.struct(depth, open);
    return r.chance(0.12) ? { ...type, text: this.declared(name => `alias ${name} = ${type.text};`) } : type;
  }
}

export function structSizeCase(r) {
  const [space, bufferType] = r.pick([['uniform', 'uniform'], ['storage', 'read-only-storage'], ['storage, read_write', 'storage']]);
  const types = new Types(r, bufferType === 'storage');
  const { text, size } = types.type(r.between(1, 3), space !== 'uniform' && r.chance(0.3));
  const expected = r.chance(0.5);
  const declarations = [...types.declarations, `@group(0) @binding(0) var<${space}> data: ${text};`, '@fragment fn fs() { _ = &data; }'];
  const entry = { binding: 0, visibility: 2, buffer: { type: bufferType, minBindingSize: expected ? size : size - 1 } };
  const code = `enable f16;\n${r.shuffled(declarations).join('\n')}`;
  return { document: { layout: { bindGroupLayouts: [{ entries: [entry] }] }, vertex: {}, fragment: { module: { code } } }, expected };
}
