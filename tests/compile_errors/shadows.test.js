// GCC holds some parameters in templates against the globals of the file that uses them, which may have any name.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../support/command.js';
import { compile, testWithEachCompiler, webGpuHeaders } from '../support/compilers.js';

const textIn = path => readdirSync(path, { withFileTypes: true })
  .map(entry => (entry.isDirectory() ? textIn(join(path, entry.name)) : readFileSync(join(path, entry.name), 'utf8'))).join('');

const includes = `#include <webgpu.h>
#include <vertexlint/static_wgsl.hpp>
#include <vertexlint/webgpu.hpp>
`;
const uses = `namespace user {
struct Vertex { float at[4]; };
constexpr char text[] = "struct S { at: vec4f } @vertex fn vs(@location(0) at: vec4f) -> @builtin(position) vec4f {}";
constexpr auto& module = vertexlint::static_wgsl<text>;
constexpr auto layout = vertexlint::layout_by_name(module.vertex(), VERTEXLINT_STRUCT(Vertex, at));
VERTEXLINT_ASSERT_FITS(layout, module.vertex(), VERTEXLINT_STRUCT(Vertex, at));
VERTEXLINT_ASSERT_FITS(VERTEXLINT_STRUCT(Vertex, at), module.type("S"));
constexpr auto members = vertexlint::layout_of(VERTEXLINT_MEMBER(Vertex, at));
constexpr auto packed = vertexlint::pack({vertexlint::VertexFormat::float32});
VERTEXLINT_STATIC_ASSERT(members, {.shader = module.vertex()});
inline bool run() {
  return vertexlint::validate(WGPURenderPipelineDescriptor{}, module, VERTEXLINT_STRUCT(Vertex, at)).ok() &&
         vertexlint::validate(vertexlint::WebGpuLayouts(layout), module).ok() && vertexlint::is_valid(packed, {});
}
}`;

testWithEachCompiler('the headers shadow none of the globals of a user', (compiler, context) => {
  if (webGpuHeaders.length === 0) return context.skip('it needs a copy of webgpu.h, which VERTEXLINT_WEBGPU_HEADERS names');
  const flags = ['-fsyntax-only', '-Wshadow', `-I${dirname(webGpuHeaders[0])}`];
  const names = [...new Set(textIn(join(root, 'include')).match(/(?<=[\w>&*] )[a-z]\w*(?=[,)]| =|{| :)/g))];
  const declared = list => list.map(name => `extern int ${name};\n`).join('');
  // Keywords, and what the standard library has declared, cannot be a user's.
  const { stderr } = compile(compiler.cxx, 'names.cpp', `${includes}#line 1\n${declared(names)}`, [...flags, ...compiler.name === 'Clang' ? ['-ferror-limit=0'] : []]);
  const taken = new Set([...stderr.matchAll(/^names\.cpp:(\d+):/gm)].map(([, line]) => names[line - 1]));
  const free = names.filter(name => !taken.has(name));
  assert.ok(free.includes('inputs') && free.length > 300);
  const result = compile(compiler.cxx, 'user.cpp', includes + declared(free) + uses, flags);
  assert.equal([...new Set(result.stderr.match(/[^/\n]*(warning|error):.*/g))].join('\n'), '');
});
