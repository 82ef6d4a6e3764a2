// FILE#NAME wherever a shader is named. tests/embedded has the languages.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folder, rulesOf, run } from '../support/command.js';
import { richBytes, richMesh } from '../support/meshes.js';

const vertex = inputs => `@vertex fn vs(${inputs}) -> @builtin(position) vec4f {}`;
const layout = module => ({ module, buffers: [{ arrayStride: 12, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32x3' }] }] });
const cwd = folder({
  'src/a.cpp': `auto types = "alias P = vec3f;";\nauto lit = R"(${vertex('@location(0) position: vec3f')})";\nauto id = "${vertex('@location(0) id: u32')}";\n`,
  'src/b.ts': `const main = \`${vertex('@location(0) position: P')}\`;`,
  'src/c.js': `const tinted = \`${vertex('')} const k = \${k};\`;`,
  'src/a.cpp#real': vertex('@location(0) real: f32'),
  'src/none.rs': 'fn main() {}',
  'docs/id.json': layout('../src/a.cpp#id'),
  'docs/joined.json': layout(['../src/a.cpp#types', '../src/b.ts#main']),
  'docs/typo.json': layout('../src/a.cpp#lti'),
  'docs/lost.json': layout('../src/lost.cpp#lit'),
  'docs/bare.json': layout('../src/a.cpp'),
  'docs/partial.json': layout('../src/c.js#tinted'),
  'docs/real.json': layout('../src/a.cpp#real'),
  'mesh.gltf': richMesh,
  ...richBytes,
});
const files = (command, ...args) => JSON.parse(run([command, '--format', 'json', ...args], { cwd }).stdout).files;
const check = (...args) => files('check', ...args).map(file => [file.path, ...rulesOf(file)].join(' '));

test('check and reflect take a bare file, or one string of it', () => {
  assert.deepEqual(check('src/a.cpp', 'src/none.rs', 'src/c.js'), ['src/a.cpp#lit', 'src/a.cpp#id', 'src/c.js#tinted partial-shader']);
  assert.deepEqual(check('src/a.cpp#3', 'src/a.cpp#nothing', 'src/c.js#tinted'), ['src/a.cpp#3', 'src/a.cpp#nothing shader-not-found', 'src/c.js#tinted invalid-shader']);
  assert.deepEqual(files('reflect', 'src/a.cpp', 'src/a.cpp#real').map(file => file.entryPoints[0].inputs[0].name), ['position', 'id', 'real']);
  assert.match(run(['check', 'src/none.rs', 'src/a.cpp'], { cwd }).stdout, /^checked 2 files \(2 shaders in 2 source files\).*\nnot checked: any layout in 2 source files/);
  assert.deepEqual(['src/c.js', 'src/c.js#tinted', 'src/lost.c#lit'].map(path => run(['check', path], { cwd }).status), [0, 1, 2]);
  assert.match(run(['reflect', '-', '--stdin-name', 'new.cpp#id'], { cwd, input: readFileSync(join(cwd, 'src/a.cpp')) }).stdout, /^@vertex vs\n.*id: u32\n[^@]*@builtin\(position\)\n$/);
});

test("a document's module is a string, or is joined from several", () => {
  assert.deepEqual(check(...['joined', 'real', 'typo', 'lost', 'bare', 'partial'].map(name => `docs/${name}.json`)), [
    'docs/joined.json', 'docs/real.json', 'docs/typo.json shader-not-found', 'docs/lost.json shader-not-found', 'docs/bare.json shader-not-found', 'docs/partial.json invalid-shader',
  ]);
  const [mismatch] = files('check', 'docs/id.json')[0].diagnostics;
  const { file, line, column } = [mismatch, ...mismatch.related].find(part => part.location.file !== 'docs/id.json').location;
  assert.deepEqual([mismatch.rule, file, line, column], ['type-mismatch', 'src/a.cpp', 3, 'auto id = "@vertex fn vs('.length + 1]);
});

test('--shader, --with, plan and --pass take strings', () => {
  assert.deepEqual(check('docs/id.json', 'mesh.gltf', '--shader', 'src/a.cpp#lit'), ['docs/id.json', 'mesh.gltf']);
  assert.deepEqual([...check('src/b.ts'), ...check('src/b.ts', '--with', 'src/a.cpp#types')], ['src/b.ts#main invalid-shader', 'src/b.ts#main']);
  assert.equal(run(['plan', 'src/b.ts#main', '--with', 'src/a.cpp#types', '--pass', 'src/a.cpp#lit:vs', '-o', 'docs/planned.json'], { cwd }).status, 0);
  assert.deepEqual(JSON.parse(readFileSync(join(cwd, 'docs/planned.json'))).vertex.module, ['../src/a.cpp#types', '../src/b.ts#main']);
  assert.deepEqual(check('docs/planned.json'), ['docs/planned.json']);
  assert.match(run(['plan', 'src/a.cpp'], { cwd }).stderr, /has 2 shaders, and none is chosen/);
});

test('a depfile names the file, and not the string', () => {
  const { stdout } = run(['check', '-q', 'docs/joined.json', 'src/a.cpp#lit', '--depfile', '/dev/stdout'], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  assert.deepEqual(stdout.match(/(?<=^ {2})\S+/gm), ['docs/joined.json', 'src/a.cpp', 'src/b.ts'].map(path => join(cwd, path)));
});
