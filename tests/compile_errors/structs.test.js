// Structs with no member list: what the compiler finds in them, and what it says when they do not fit.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../support/command.js';
import { compile, testWithEachCompiler, webGpuHeaders } from '../support/compilers.js';
import { Random } from '../support/random.js';

const cases = readFileSync(join(root, 'tests/cases/structs.jsonl'), 'utf8').trim().split('\n').map(line => JSON.parse(line));
const errorsIn = text => text.split('\n').filter(line => /: (fatal )?error: /.test(line));
const readable = text => text.replace(/', '/g, '');
// A compiler with a system root of its own would not find the maths libraries.
const libraries = ['-idirafter/usr/include', '-isystem/usr/include/eigen3'];
const strict = ['-fsyntax-only', '-Wshadow', '-Wconversion', ...libraries];
const hasHeader = webGpuHeaders.length > 0 && readFileSync(webGpuHeaders[0], 'utf8').includes('WGPU_STRLEN');
const headers = '#include <webgpu.h>\n#include <cstdint>\n#include <glm/glm.hpp>\n#include <vertexlint/static_wgsl.hpp>\n#include <vertexlint/webgpu.hpp>\n';

testWithEachCompiler('each case that does not fit is one error, and its twin compiles', (compiler, context) => {
  if (!hasHeader) return context.skip('it needs a webgpu.h of 2024 or later');
  const errorsOf = chosen => {
    const text = chosen.map(({ code, assertion }, index) => `namespace case_${index} {\n${code.replace(/^#include.*/gm, '')}\nVERTEXLINT_ASSERT_FITS(${assertion});\n}\n`);
    return compile(compiler.cxx, 'cases.cpp', headers + text.join(''), [...strict, `-I${dirname(webGpuHeaders[0])}`]).stderr;
  };
  assert.equal(errorsOf(cases.filter(({ fits }) => fits)), '');
  const misfits = cases.filter(({ fits }) => !fits);
  const errors = errorsIn(errorsOf(misfits));
  assert.equal(errors.length, misfits.length, errors.join('\n'));
  misfits.forEach(({ name, says }, index) => assert.match(readable(errors[index]), new RegExp(says), name));
});

testWithEachCompiler('a listed member may be inherited, and a listed bit-field gets no wall of errors', compiler => {
  const listing = (text, members) => compile(compiler.cxx, 'listed.cpp', `#include <vertexlint/vertexlint.hpp>\n${text}\nconstexpr auto type = VERTEXLINT_STRUCT(S, ${members});
    static_assert(type.members[1].offset == 12);`, strict).stderr;
  assert.equal(listing('struct Base { float at[3]; }; struct S : Base { float uv[2]; };', 'at, uv'), '');
  const errors = errorsIn(listing('struct S { float at[3]; unsigned x : 10; };', 'at, x'));
  assert.match(errors[0], /bit-field/);
  assert.ok(errors.length <= 2, errors.join('\n'));
});

/** Gives the text of a struct, and the path of each member that the walk must find in it. */
function randomStruct(r, name, earlier) {
  const isPacked = r.chance(0.2);
  const members = r.list(r.between(1, 9), index => {
    const member = `member${name}_${'abcdefghij'[index]}x`;
    const inner = !isPacked && r.chance(0.25) && earlier.length > 0 ? r.pick(earlier) : undefined;
    const type = inner?.name ?? r.pick(['char', 'bool', 'std::int16_t', 'float', 'double', 'std::uint64_t', 'void*', 'Mode']);
    const alignment = !isPacked && !inner && r.chance(0.15) ? `alignas(${r.pick([8, 16, 32])}) ` : '';
    const [declared, isWhole] = r.pick([[`${type} ${member}`, !inner], [`${type} ${member}`, !inner], [`${type} ${member}[${r.between(1, 5)}]`, true],
      [`${type} ${member}[2][3]`, true], [`std::array<${type}, 3> ${member}`, true]]);
    return { text: `${alignment}${declared}${r.chance(0.2) ? '{}' : ''};`, paths: isWhole || inner.paths.length === 1 ? [member] : inner.paths.map(path => `${member}.${path}`) };
  });
  const body = `{ ${members.map(member => member.text).join(' ')} };`;
  const text = r.chance(0.15) ? `struct Base${name} ${body} struct ${name} : Base${name} {};` : `struct ${name} ${body}`;
  return { name, paths: members.flatMap(member => member.paths), text: isPacked ? `#pragma pack(push, ${r.pick([1, 2])})\n${text}\n#pragma pack(pop)` : text };
}

testWithEachCompiler('the walk of generated structs agrees with offsetof', compiler => {
  const structs = [];
  for (let index = 0; index < 60; index++) structs.push(randomStruct(new Random(23, index), `S${index}`, structs.filter(({ paths }) => paths.length > 1 && paths.length < 6)));
  const text = structs.map(({ name, paths, text: declared }) => `${declared}\nconstexpr auto walked_${name} = VERTEXLINT_STRUCT(${name});
    static_assert(walked_${name}.count == ${paths.length});\n${paths.map((path, index) => `static_assert(is(walked_${name}.members[${index}], "${path}", offsetof(${name}, ${path}), sizeof(${name}{}.${path})));`).join('\n')}`);
  const { stderr } = compile(compiler.cxx, 'walk.cpp', `#include <vertexlint/vertexlint.hpp>
    enum class Mode : std::uint8_t {};
    constexpr bool is(const vertexlint::StructMember& member, std::string_view path, std::size_t offset, std::size_t size) {
      return member.full_name() == path && member.offset == offset && member.size == size;
    }\n${text.join('\n')}`, strict);
  assert.equal(stderr, '');
});

testWithEachCompiler('the maths types are known with no trait', compiler => {
  const formats = {
    'Eigen::Vector3f': 'float32x3', 'Eigen::Vector4i': 'sint32x4', 'Eigen::Matrix4f': 'float32x4', 'Eigen::Quaternionf': 'float32x4',
    vec3s: 'float32x3', mat4s: 'float32x4', ivec3s: 'sint32x3', 'glm::mat3': 'float32x3', 'glm::u8vec4': 'uint8x4',
  };
  const lines = Object.entries(formats).map(([type, format], index) => `struct S${index} { ${type} value; float after; };
    static_assert(vertexlint::layout_of(VERTEXLINT_STRUCT(S${index})).attributes[0].format == vertexlint::VertexFormat::${format});`);
  const includes = ['Eigen/Geometry', 'cglm/types-struct.h', 'glm/glm.hpp', 'vertexlint/vertexlint.hpp'].map(name => `#include <${name}>`);
  assert.deepEqual(errorsIn(compile(compiler.cxx, 'maths.cpp', [...includes, ...lines].join('\n'), ['-fsyntax-only', ...libraries]).stderr), []);
});
