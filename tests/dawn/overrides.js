// Overrides, the ways in which a stage may use one or only seem to, and constants for them.
import { lookalike } from './lookalikes.js';

const defaults = { bool: 'true', i32: '1i', u32: '1u', f32: '1f', f16: '1h' };
const edges = {
  bool: [2, -1, 0.5, 1e300],
  i32: [1.5, 2 ** 31 - 1, 2 ** 31, -(2 ** 31), -(2 ** 31) - 1],
  u32: [1.5, 2 ** 32 - 1, 2 ** 32, -1],
  f32: [3.4028234e38, -3.4028234e38, 3.5e38, -1e39, 1e-50],
  f16: [65504, -65504, 65520, -70000, 1e-9],
};
// These come into range once they are truncated or rounded, as the specification has it and Dawn does not.
const justPast = { i32: 2 ** 31 - 0.5, u32: -0.5, f32: 3.4028235e38, f16: 65505 };

export function overridesFor(r, count) {
  const declarations = [];
  const dawnRefuses = [];
  const overrides = [];
  for (const name of r.shuffled(['gain', 'x', 'größe', 'rgb', 'count']).slice(0, count)) {
    const type = r.pick(Object.keys(defaults));
    const earlier = overrides.filter(other => other.type === type);
    const initial = r.chance(0.5) && (earlier.length > 0 && r.chance(0.8) ? r.pick(earlier).name : defaults[type]);
    const id = r.chance(0.3) ? 10 * overrides.length + r.pick([0, 7, 65000]) : undefined;
    declarations.push(`${id === undefined ? '' : `@id(${id}) `}override ${name}${initial && r.chance(0.5) ? '' : `: ${type}`}${initial ? ` = ${initial}` : ''};`);
    overrides.push({ name, type, key: `${id ?? name}`, initial });
  }

  function stage(prefix) {
    const constants = {};
    const statements = overrides.map(({ name, type, key, initial }, index) => {
      if (r.chance(initial ? 0.4 : 0.8)) {
        const past = type in justPast && r.chance(0.01);
        if (past) dawnRefuses.push(/is not representable in type/);
        constants[r.chance(0.03) ? r.pick([name, `0${key}`, 'other']) : key] = past ? justPast[type] : r.pick(r.chance(0.2) ? edges[type] : [0, 1]);
      }
      const helper = `${prefix}${index}`;
      if (r.chance(0.5)) return lookalike(r, name, helper, declarations);
      if (r.chance(0.5)) return `_ = ${name};`;
      declarations.push(r.chance(0.5) ? `fn ${helper}() { _ = ${name}; }` : `var<private> ${helper}_kept = ${name}; fn ${helper}() { _ = ${helper}_kept; }`);
      return `${helper}();`;
    });
    return { body: statements.join(' '), constants };
  }
  return { vertex: stage('v'), fragment: stage('f'), declarations, dawnRefuses };
}
