/**
 * A statement that has `name` in it, or in a function that it calls, and yet is no use of the module's own `name`. It may
 * add declarations, whose names start with `fresh`.
 */
export function lookalike(r, name, fresh, declarations) {
  const declared = (declaration, statement) => {
    declarations.push(declaration);
    return statement;
  };
  return r.pick([
    () => '',
    () => `/* _ = ${name}; */`,
    () => `{ ${r.pick(['let', 'var', 'const'])} ${name} = 1; _ = ${name}; }`,
    () => `{ var ${name}: i32; { ${name} += 1; } }`,
    () => `for (var ${name} = 0; ${name} < 2; ${name}++) { _ = ${name}; }`,
    () => `loop { let ${name} = true; continuing { break if ${name}; } }`,
    () => `switch 1 { case 0: {} default: { let ${name} = 1; _ = ${name}; } }`,
    () => (['x', 'rgb'].includes(name) ? `_ = vec4f().${name};` : ''),
    () => declared(`fn ${fresh}(${name}: f32) -> f32 { return ${name}; }`, `_ = ${fresh}(1);`),
    () => declared(`struct ${fresh} { ${name}: f32 }`, `_ = ${fresh}(). ${name};`),
    () => declared(`fn ${fresh}() { _ = ${name}; }`, ''),
    () => declared(`fn ${fresh}() { _ = ${name}; }`, `{ let ${fresh} = 1; _ = ${fresh}; }`),
  ])();
}
