// Declarations that WGSL refuses or accepts for where they stand. Dawn gives the expected verdict.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { checkAll } from '../support/command.js';
import { releaseDevices, verdict } from './dawn.js';

after(releaseDevices);

const position = '-> @builtin(position) vec4f { return vec4f(); }';
const vs = `@vertex fn vs() ${position}`;

/** Each case is a module, or a module and the format that feeds location 0. */
async function assertDawnsVerdicts(cases) {
  const documents = cases.map(entry => [entry].flat()).map(([code, format = 'float32']) => ({
    vertex: { module: { code }, entryPoint: 'vs', buffers: [{ arrayStride: 16, attributes: [{ shaderLocation: 0, offset: 0, format }] }] },
  }));
  const verdicts = new Set();
  for (const [index, ours] of checkAll(documents).entries()) {
    const dawn = await verdict(documents[index]);
    verdicts.add(dawn.valid);
    assert.equal(ours.valid, dawn.valid, `${cases[index]}\n${dawn.message ?? ours.diagnostics[0]?.message}`);
  }
  assert.equal(verdicts.size, 2);
}

test('an attribute stands only where WGSL has it', () => {
  const attributes = ['@location(1)', '@builtin(position)', '@interpolate(flat)', '@invariant', '@align(16)', '@size(16)', '@id(1)',
    '@group(0)', '@binding(0)', '@must_use', '@vertex', '@workgroup_size(1)', '@blend_src(0)', '@diagnostic(off, derivative_uniformity)'];
  const sites = ['% const c = 1;', '% alias A = f32;', '% override o = 1;', '% struct S { a: f32 }', 'struct S { % a: vec4f }',
    '% var<private> p: f32;', '% var<workgroup> w: f32;', '% @group(1) @binding(1) var<uniform> u: f32;', '% const_assert true;',
    '% enable f16;', '% fn f() {}', '% fn f() -> f32 { return 1; }', 'fn f(% a: f32) {}', 'fn f() -> % f32 { return 1; }', 'fn f() % {}',
    'fn f() { % { } }', 'fn f() { % if true { } }', '% @fragment fn f() {}', '@fragment fn f(% @location(0) a: f32) {}',
    '@fragment fn f() -> % @location(0) f32 { return 1; }'];
  return assertDawnsVerdicts(sites.flatMap(site => attributes.map(attribute => `${site.replace('%', attribute)} ${vs}`)));
});

test('a directive comes before every declaration', () => {
  const directives = ['enable f16;', 'requires pointer_composite_access;', 'diagnostic(off, derivative_uniformity);'];
  const before = ['', '// a comment\n', ';', 'const_assert true;', 'const a = 1;', 'fn f() {}', 'enable f16;'];
  return assertDawnsVerdicts(before.flatMap(first => directives.map(directive => `${first} ${directive} ${vs}`)));
});

test('an integer of any stage is flat or has no interpolation', () => {
  const interpolations = ['', '@interpolate(flat)', '@interpolate(flat, either)', '@interpolate(perspective)', '@interpolate(linear, centroid)'];
  return assertDawnsVerdicts(interpolations.flatMap(interpolation => [
    [`@vertex fn vs(@location(0) ${interpolation} a: vec2u) ${position}`, 'uint32'],
    [`struct In { @location(0) ${interpolation} a: i32 } @vertex fn vs(in: In) ${position}`, 'sint32'],
    `${vs} @fragment fn fs() -> @location(0) ${interpolation} u32 { return 1; }`,
    `${vs} @fragment fn fs(@location(0) ${interpolation} a: u32) {}`,
  ]));
});

test('a template argument may be in parentheses', () => assertDawnsVerdicts([
  ...['vec2<(f32)>', 'vec2<((f32)),>', 'vec2<(u32)>', 'vec2<(A)>', 'vec2<(f32>', '(f32)'].map(type => `alias A = f32; @vertex fn vs(@location(0) a: ${type}) ${position}`),
  `var<(private)> p: array<(f32), (2)>; @group(0) @binding(0) var<(storage), (read)> s: f32; ${vs}`,
  `enable clip_distances; struct Out { @builtin(position) p: vec4f, @builtin(clip_distances) c: array<(f32), (2)> } @vertex fn vs() -> Out { return Out(); }`,
]));
