// The reader in constant evaluation, within each compiler's default limits.
// $WGSL_FILES may name a file that lists more shaders to compare, one path a line.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../support/command.js';
import { compile, compilers, library, testWithEachCompiler } from '../support/compilers.js';

const read = path => readFileSync(join(root, path), 'utf8');
const literal = text => `"${[...Buffer.from(text)].map(byte => (byte < 32 || byte > 126 || '"\\?'.includes(String.fromCharCode(byte))
  ? `\\${byte.toString(8).padStart(3, '0')}` : String.fromCharCode(byte))).join('')}"`;

function filled(size, make) {
  let text = '';
  for (let index = 0; text.length < size; index++) text += make(index);
  return text;
}

function assertSameAtRunTime(compiler, shaders) {
  const program = `#include "${join(root, 'tests/wgsl/same_interface.hpp')}"
    ${shaders.map(({ code }, index) => `constexpr char shader${index}[] = ${literal(code)};`).join('\n')}
    int main() { return same_interface::compare({${shaders.map(({ name }, index) => `same_interface::compiled<shader${index}>(${literal(name)})`)}}); }`;
  const { status, stderr, cwd } = compile(compiler.cxx, 'main.cpp', program, ['-Wno-overlength-strings', ...library]);
  assert.equal(status, 0, stderr.slice(0, 3000));
  assert.match(run([], { command: join(cwd, 'a.out') }).stdout, /^[1-9]\d*\n$/);
}

testWithEachCompiler('every case gives the same interface at compile time, with 150 shaders in one file', (compiler, context) => {
  if (compiler.name === 'GCC' && process.env.CXX === compilers[1].cxx) return context.skip('GCC may not link what Clang has built');
  if (compiler.name === 'Clang' && process.env.CXX === compilers[0].cxx && !process.env.CXX.startsWith('/usr/bin/'))
    return context.skip("Clang uses the system's standard library, and the build does not");
  const cases = read('tests/cases/wgsl-interfaces.jsonl').trim().split('\n').map(line => JSON.parse(line));
  const shaders = [...cases, ...cases.map(({ name, code }) => ({ name, code: `${code}\nstruct Added { a: f32, b: array<vec3f, 2> }` }))];
  assert.ok(shaders.length >= 150);
  assertSameAtRunTime(compiler, shaders);
});

if (process.env.WGSL_FILES) {
  testWithEachCompiler('the listed files give the same interface at compile time', compiler => {
    const shaders = readFileSync(process.env.WGSL_FILES, 'utf8').trim().split('\n').map(name => ({ name, code: readFileSync(name, 'utf8') }));
    while (shaders.length > 0) assertSameAtRunTime(compiler, shaders.splice(0, 200));
  });
}

testWithEachCompiler('large shaders stay within the default limits', compiler => {
  const block = read('tests/benchmarks/lighting.wgsl.in');
  const shaders = {
    realistic: filled(75_000, index => block.replaceAll('$', index)),
    structs: filled(20_000, index => `struct S${index} { a: vec3f, b: f32, c: array<vec4<f32>, 4>, d: mat4x4f }\n`),
    constants: filled(20_000, index => `const c${index} = ${index};\n`),
    variables: filled(20_000, index => `@group(0) @binding(${index}) var<uniform> u${index}: vec4f;\n`),
    entries: filled(20_000, index => `@fragment fn g${index}(@location(0) a: vec2f, @location(1) b: f32) -> @location(0) vec4f {}\n`),
    // The deepest that the reader follows.
    chain: `const n126 = 3; ${filled(2300, index => (index < 126 ? `const n${index} = n${index + 1}; ` : ' '))} @fragment fn deep(@location(n0) a: f32) {}`,
  };
  const program = `#include <vertexlint/static_wgsl.hpp>
    constexpr char mesh[] = ${literal(read('examples/documents/mesh.wgsl'))};
    ${Object.entries(shaders).map(([name, code]) => `
      constexpr std::string_view ${name} = ${literal(code)};
      constexpr vertexlint::EntryPoint ${name}_vs = vertexlint::static_wgsl<${name}, mesh>.vertex();
      static_assert(${name}_vs.origin.faults.empty() && ${name}_vs.inputs.size() == 3 && ${name}_vs.inputs[2].name == "uv");`).join('')}
    static_assert(vertexlint::static_wgsl<realistic, mesh>.type("Light7").members[2].offset == 16);
    static_assert(vertexlint::static_wgsl<structs, mesh>.type("S9").size == 144);`;
  const { stderr } = compile(compiler.cxx, 'main.cpp', program, ['-fsyntax-only', '-Wno-overlength-strings']);
  assert.equal(stderr.slice(0, 3000), '');
});
