// The headers must compile after the macros of the frameworks that engines include first.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../support/command.js';
import { compile, testWithEachCompiler, webGpuHeaders } from '../support/compilers.js';

const asNothing = names => names.split(' ').map(name => `#define ${name}`);
const asNumbers = names => names.split(' ').map(name => `#define ${name} 1`);
const macros = [
  // Qt
  ...asNothing('slots emit'), '#define signals public', '#define foreach(a, b) for (a : b)', '#define forever for (;;)',
  // Windows
  '#define min(a, b) (((a) < (b)) ? (a) : (b))', '#define max(a, b) (((a) > (b)) ? (a) : (b))', '#define interface struct',
  '#define small char', '#define hyper long', ...asNothing('near far pascal cdecl IN OUT OPTIONAL CONST'), ...asNumbers('ERROR DELETE TRUE FALSE DIFFERENCE OPAQUE'),
  // X11
  '#define Bool int', '#define Status int', ...asNumbers('None True False Always Success Above Below Complex Convex Expose Unsorted BadValue BadName BadMatch CurrentTime'),
  // Unreal, and Apple's AssertMacros.h
  ...'check checkf verify ensure require TEXT'.split(' ').map(name => `#define ${name}(...) (void)0 !`), ...asNumbers('PI'),
];

const filesIn = path => readdirSync(path, { withFileTypes: true }).flatMap(entry => (entry.isDirectory() ? filesIn(join(path, entry.name)) : [join(path, entry.name)]));

testWithEachCompiler('the headers and the macros compile after those of Qt, Windows, X11 and Unreal', (compiler, context) => {
  if (webGpuHeaders.length === 0) return context.skip('it needs a copy of webgpu.h, which VERTEXLINT_WEBGPU_HEADERS names');
  const include = join(root, 'include/vertexlint');
  // The standard library has its own guards against these macros, or is included before them.
  const standard = new Set(filesIn(include).flatMap(path => readFileSync(path, 'utf8').match(/^#include <\w+>/gm) ?? []));
  const ours = readdirSync(include).filter(name => name.includes('.') && !/^(catch2|gtest|glm|fmt)\./.test(name)).map(name => `#include <vertexlint/${name}>`);
  const { stderr } = compile(compiler.cxx, 'guest.cpp', `${[...standard, '#include <webgpu.h>', ...macros, ...ours].join('\n')}
    struct Vertex { float at[4]; };
    constexpr char text[] = "struct S { at: vec4f } @vertex fn vs(@location(0) at: vec4f) -> @builtin(position) vec4f {}";
    constexpr auto layout = vertexlint::layout_by_name(vertexlint::static_wgsl<text>.vertex(), VERTEXLINT_STRUCT(Vertex));
    VERTEXLINT_ASSERT_FITS(layout, vertexlint::static_wgsl<text>, VERTEXLINT_STRUCT(Vertex, at));
    VERTEXLINT_WATCH(VERTEXLINT_STRUCT(Vertex));`, ['-fsyntax-only', `-I${dirname(webGpuHeaders[0])}`]);
  assert.equal([...new Set(stderr.match(/[^/\n]*(warning|error):.*/g))].slice(0, 20).join('\n'), '');
});
