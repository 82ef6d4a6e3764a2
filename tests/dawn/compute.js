// Compute pipelines: sizes that come from constants and overrides, workgroup storage near its limit, and bind groups.
import { layoutFor, Module } from './bind_groups.js';
import { resourceKinds } from './resources.js';

export function computeCase(r) {
  const module = new Module(r);
  const constants = {};

  /** An expression with this value, once the pipeline's constants are applied. */
  function spelled(value) {
    const name = module.fresh();
    const id = r.chance(0.3) && module.names;
    const override = (rest, given) => {
      module.declarations.push(`${id ? `@id(${id}) ` : ''}override ${name}${rest};`);
      if (given !== undefined && !r.chance(0.03)) constants[id || name] = given;
      return name;
    };
    return r.pick(value < 1 ? [() => override(': u32', value), () => `${override(' = 4u', 1)} - 1`] : [
      () => value,
      () => value,
      () => module.declarations.push(`const ${name} = ${value}u;`) && name,
      () => override(` = ${value}u`),
      () => override(': u32', value),
      () => override(' = 1u', value + 0.5),
      () => `${override(': u32 = 9', value + 1)} - 1`,
      () => override(`: u32 = ${spelled(value)}`),
    ])();
  }

  const sizes = r.pick([[1], [64], [8, 8], [4, 4, 4], [128], [256], [16, 16], [1, 1, 64], [257], [1, 257], [1, 1, 65], [16, 17], [129], [0], [2, 0]].slice(0, r.chance(0.5) ? 5 : 15));
  const statements = r.list(r.pick([0, 1, 1, 2]), () => {
    const name = module.fresh();
    const [element, stride] = r.pick([['f32', 4], ['vec3f', 16], ['bool', 4], ['atomic<u32>', 4], ['mat2x2f', 16]]);
    const bytes = r.pick([16, 16, 1024, 8192, 8192, 8192 + stride, 16384, 16384 + stride]);
    const type = `array<${element}, ${spelled(bytes / stride)}>`;
    const alias = r.chance(0.2) && module.fresh();
    module.declarations.push(`${alias ? `alias ${alias} = ${type}; ` : ''}var<workgroup> ${name}: ${alias || type};`);
    return r.chance(0.8) ? `_ = &${name};` : '';
  });
  const crowd = r.chance(0.1) && r.pick(resourceKinds);
  for (let count = crowd ? r.pick([4, 5, 8, 9]) : r.between(0, 3); count > 0; count--) module.add((crowd || r.pick(resourceKinds))(r));
  const body = module.body('compute', 0.8);
  const entry = `@compute @workgroup_size(${sizes.map(spelled).join(', ')}) fn cs() { ${statements.join(' ')} ${body} }`;
  const others = r.pick(['', '', '@fragment fn fs() {}', r.chance(0.3) ? '@compute @workgroup_size(300) fn big() {}' : '']);
  const document = {
    complete: true,
    layout: r.chance(0.4) ? 'auto' : layoutFor(r, module.variables, 0),
    compute: { module: { code: r.shuffled([...module.declarations, entry, others]).join('\n') }, constants, ...r.maybe(0.5, { entryPoint: r.chance(0.05) ? 'fs' : 'cs' }) },
    device: r.maybe(0.2, { featureLevel: 'compatibility' }),
  };
  return { document, dawnRefuses: module.sharesPairHelper ? [/used statically with a sampler|sampler.* combinations/i] : [] };
}
