// Usage: node tests/fuzz/seed.js FOLDER
// Writes a first corpus for each fuzz target, from the project's own cases, examples and rule pages.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support/command.js';
import { glb, richMesh } from '../support/meshes.js';

const read = path => readFileSync(join(root, path), 'utf8');
const inFolder = (path, ending) => readdirSync(join(root, path)).filter(name => name.endsWith(ending)).map(name => read(join(path, name)));
const pages = [...read('docs/rules.md').matchAll(/```json\n(.*?)```/gs)].map(match => match[1]);

function conversation(text) {
  const textDocument = { uri: 'file:///a%20b/x.pipeline.json' };
  const shader = { uri: 'file:///a%20b/mesh.wgsl' };
  const position = { line: 5, character: 20 };
  return [
    { id: 1, method: 'initialize', params: { capabilities: { general: { positionEncodings: ['utf-8'] } } } },
    { method: 'textDocument/didOpen', params: { textDocument: { ...textDocument, version: 1, text } } },
    { method: 'textDocument/didOpen', params: { textDocument: { ...shader, text: read('examples/documents/depth.wgsl') } } },
    { id: 2, method: 'textDocument/hover', params: { textDocument, position } },
    { id: 'a', method: 'textDocument/definition', params: { textDocument, position } },
    { id: 4, method: 'textDocument/codeAction', params: { textDocument, range: { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } } } },
    { method: 'textDocument/didChange', params: { textDocument, contentChanges: [{ range: { start: position, end: position }, text: 'é' }] } },
    { method: 'workspace/didChangeWatchedFiles', params: { changes: [shader] } },
    { method: 'textDocument/didClose', params: { textDocument: shader } },
    { id: 5, method: 'shutdown' },
  ].map(message => JSON.stringify(message)).join('\n');
}

const entry = '@vertex fn vs(@location(0) a: f32) -> @builtin(position) vec4f {}';
const resources = `enable f16; override a: u32 = 2; @id(0) override gain = 1.5h; const n = 2 * 3;
  alias Rows = array<mat2x3<f16>, n>; struct Inner { @size(32) at: vec3f, @align(16) count: atomic<u32> }
  struct All { model: mat4x4f, a: f32, b: vec3u, rows: Rows, rest: array<Inner> }
  @group(0) @binding(0) var<storage, read_write> all: All; @group(0) @binding(1) var smoothly: sampler;
  @group(0) @binding(2) var image: texture_2d<f32>; @group(1) @binding(n) var out: texture_storage_2d<rgba8unorm, write>;
  fn tap(t: texture_2d<f32>, s: sampler) -> vec4f { for (var all = 0; all < 2; all++) { _ = out; } return textureSample(t, s, vec2f()); }
  @fragment fn fs() -> @location(0) vec4f { let image2 = tap(image, smoothly); return image2 * all.a * f32(gain); } ${entry}`;
const corpora = {
  wgsl: [...read('tests/cases/wgsl-interfaces.jsonl').trim().split('\n').map(line => JSON.parse(line).code), ...inFolder('examples/documents', '.wgsl'), resources],
  document: [...inFolder('tests/cases/pipelines', '.json').map(text => JSON.stringify(JSON.parse(text).document)), ...inFolder('examples/documents', '.json'), ...pages],
  gltf: [...pages.filter(page => page.includes('"asset"')), ...[0, 1, 2, 3].map(pad => JSON.stringify(richMesh) + ' '.repeat(pad)), glb(richMesh)],
  lsp: [
    ...['broken', 'swapped'].map(name => conversation(read(`examples/documents/${name}.json`))),
    conversation(read('examples/documents/broken.json').replace('"mesh.wgsl"', '["common.wgsl", "mesh.wgsl"]')),
    conversation(read('examples/documents/broken.json').replace('"mesh.wgsl"', '"mesh.c#lit"')).replace('/mesh.wgsl', '/mesh.c'),
    '\0Content-Length: 2\r\n\r\n{}',
  ],
  embedded: [
    `#define A "a"\nchar* lit = CODE(${entry} /* " */) A "\\x41\\n";\nauto b = R"x(${entry})x"sv;\n#if B\nsprintf(out, b, "${entry}");`,
    `const r = /["]/, lit: string = wgsl\`${entry}\`.trim(), b = [\`${entry} \${f({ a: '\\ud83d\\ude00' })}\`].join(''); lit += b;`,
    `const LIT: &'static str = concat!("\\u{e9}\\\n", r#"${entry}"#); let b = format!("{LIT}", String::from("${entry}"));`,
  ],
  decode: [''],
};
for (const [target, seeds] of Object.entries(corpora)) {
  mkdirSync(join(process.argv[2], target), { recursive: true });
  seeds.forEach((seed, index) => writeFileSync(join(process.argv[2], target, `seed-${index}`), seed));
}
