// What the command does with no flags: a mistake fails, and what was not checked shows.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { folder, root, rulesOf, run } from '../support/command.js';
import { vertexShader } from '../support/formats.js';

const examples = join(root, 'examples');
const mesh = join(examples, 'assets/meshes/triangle.gltf');
const document = join(examples, 'documents/interleaved.pipeline.json');
const shader = vertexShader([{ location: 0, type: 'f32' }]);

/** The status of `check`, and each file with its rules. */
function check(args, cwd) {
  const { status, stdout } = run(['check', '--format', 'json', ...args], { cwd });
  const files = stdout ? JSON.parse(stdout).files : [];
  assert.equal(status === 1, files.some(file => !file.valid));
  return [status, ...files.map(file => [file.path, ...rulesOf(file)].join(' '))];
}

test('swapped locations fail and are printed as an error, though WebGPU accepts them', () => {
  const cwd = join(examples, 'documents');
  const [file] = JSON.parse(run(['check', '--format', 'json', 'swapped.json'], { cwd }).stdout).files;
  assert.deepEqual([file.valid, file.verdict, file.diagnostics[0].severity], [false, 'accepted', 'error']);
  assert.deepEqual(check(['--warn', 'name-mismatch', 'swapped.json'], cwd), [0, 'swapped.json name-mismatch']);
  assert.deepEqual(check(['--allow', 'name-mismatch', 'swapped.json'], cwd), [0, 'swapped.json']);
});

test('a suspicion fails, and a notice does not', () => {
  const cwd = folder({ 'typo.json': { arrayStride: 4, stepmode: 'instance', attributes: [] }, 'marked.wgsl': `\ufeff${shader}` });
  assert.deepEqual(check(['typo.json'], cwd), [1, 'typo.json unknown-key']);
  assert.deepEqual(check(['marked.wgsl'], cwd), [0, 'marked.wgsl byte-order-mark']);
});

test('a folder stands for its shaders, and one with nothing to check is a usage error', () => {
  const cwd = folder({ 'bad/a.wgsl': 'fn {', 'good/a.wgsl': shader, 'none/notes.txt': '' });
  assert.deepEqual(check(['bad'], cwd), [1, 'bad/a.wgsl invalid-shader']);
  assert.deepEqual(check(['good'], cwd), [0, 'good/a.wgsl']);
  assert.deepEqual(check(['none'], cwd), [2]);
  assert.equal(run(['repack', 'good', '-o', 'out'], { cwd }).status, 2);
});

test('a shader that needs more is partial under a folder, and an error when it is named', () => {
  const parts = { 'import.wgsl': `#import common\n${shader}`, 'name.wgsl': vertexShader([{ location: 0, type: 'Size' }]), 'half.wgsl': vertexShader([{ location: 0, type: 'f16' }]).replace('enable f16;', '') };
  for (const [name, text] of Object.entries(parts)) {
    const cwd = folder({ [name]: text });
    assert.deepEqual(check(['.'], cwd), [0, `./${name} partial-shader`]);
    assert.match(run(['check', '.'], { cwd }).stdout, /^not checked: 1 partial shader$/m);
    assert.deepEqual(check([name], cwd), [1, `${name} invalid-shader`]);
  }
  const cwd = folder({ 'a.wgsl': `${parts['name.wgsl']} @fragment fn fs(a: f32) {}` });
  assert.deepEqual(check(['.'], cwd), [1, './a.wgsl partial-shader invalid-shader']);
});

test('a shader that a document joins with others is checked only through that document', () => {
  const files = { 'a.wgsl': 'alias Size = f32;', 'b.wgsl': vertexShader([{ location: 0, type: 'Size' }]) };
  const buffers = [{ arrayStride: 4, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32' }] }];
  const cwd = folder({ ...files, 'z/z.pipeline.json': { module: ['../a.wgsl', '../b.wgsl'], buffers } });
  assert.deepEqual(check(['.'], cwd), [0, './z/z.pipeline.json']);
});

test("a shader's fault is printed once, however many documents name it", () => {
  const cwd = folder({ 'a.wgsl': `${shader} struct`, 'a.pipeline.json': { vertex: { module: 'a.wgsl' } }, 'b.pipeline.json': { vertex: { module: 'a.wgsl' } } });
  const { status, stdout } = run(['check', '.'], { cwd });
  assert.deepEqual([status, stdout.match(/invalid-shader/g).length], [1, 1]);
});

test('the summary says what was checked, and how to check a layout in a source file', () => {
  const cwd = folder({ 'page.js': 'const layout = { arrayStride: 7 };', 'a.wgsl': shader, 'layout.json': {} });
  for (const path of ['page.js', join(examples, 'swapped.cpp')]) {
    const { stdout } = run(['check', path], { cwd });
    assert.doesNotMatch(stdout, /nothing to report/);
    assert.match(stdout, /^not checked: any layout in 1 source file; write it as a document/m);
    assert.match(run(['check', '--format', 'json', path], { cwd }).stderr, /^not checked: any layout/);
  }
  assert.match(run(['check', '.'], { cwd }).stdout, /^checked 1 file \(1 shader\): nothing to report\nnot checked: 2 other JSON or source files/);
  assert.equal(run(['check', document, mesh]).stdout, 'checked 2 files (1 document, 1 mesh): nothing to report\n');
});

test('a flag that can apply to no input is a usage error', () => {
  const cwd = folder({ 'a.wgsl': `${shader} struct S { a: f32 }` });
  for (const [args, flag] of [
    [['check', 'a.wgsl', '--pipeline', document], '--pipeline'], [['check', 'a.wgsl', '--shader', 'a.wgsl'], '--shader'],
    [['check', document, '--instancing'], '--instancing'], [['show', 'a.wgsl', '--entry-point', 'vs'], '--entry-point'],
    [['decode', mesh, '--buffer', 'a.wgsl'], '--buffer'], [['check', 'a.wgsl', '--stdin-name', 'b.wgsl'], '--stdin-name'],
  ]) {
    const { status, stderr } = run(args, { cwd });
    assert.deepEqual([status, stderr.includes(`${flag} applies only`)], [2, true], args.join(' '));
  }
  for (const args of [['check', 'a.wgsl', mesh, '--pipeline', document], ['check', document, '--with', 'a.wgsl', '--allow', 'repack-range']]) {
    assert.equal(run(args, { cwd }).status, 0, args.join(' '));
  }
});

test('a second value for a flag that keeps one is a usage error', () => {
  assert.equal(run(['plan', '--attribute', 'a=float32', '--attribute', 'a=uint32']).status, 2);
  for (const flags of [['--format', 'json', '--format', 'text'], ['--entry-point', 'a', '--entry-point', 'vs'], ['--limit', 'maxBindGroups=1', '--limit', 'maxBindGroups=2']]) {
    const { status, stderr } = run(['check', document, ...flags]);
    assert.deepEqual([status, stderr.includes(`${flags[0]}: it is given both`)], [2, true]);
  }
  assert.equal(run(['check', document, '--limit', 'maxBindGroups=1', '--limit', 'maxVertexBuffers=2']).status, 0);
});

test('an unknown flag is named', () => {
  assert.match(run(['decode', mesh, '--pipeline', document]).stderr, /decode has no flag "--pipeline"/);
  assert.match(run(['check', '--formt=json', document]).stderr, /no flag "--formt"; did you mean "--format"/);
});
