// Runs the watched programs that watch.cmake builds, and the example.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { executable, folder, root, run } from '../support/command.js';
import { webGpuHeaders } from '../support/compilers.js';

const built = path => join(dirname(executable), path);
const skip = !existsSync(built('tests/watch_scenes')) && 'it needs wgpu-native, which VERTEXLINT_WGPU names';
const watched = (program, names, variables = {}) => run(names, { command: built(program), env: { ...process.env, ...variables } });
const scenes = (names, variables) => watched('tests/watch_scenes', names.split(' '), variables);
const rulesIn = ({ stderr }) => [...stderr.matchAll(/error: .*\[([a-z-]+)\]$/gm)].map(([, rule]) => rule);
const contentsOf = path => Object.fromEntries(readdirSync(path).sort().map(name => [name, readFileSync(join(path, name), 'utf8')]));

test('a right program passes, and the end says what was checked', { skip }, () => {
  const { status, stdout, stderr } = scenes('right compute8');
  assert.deepEqual([status, stdout], [0, '']);
  assert.match(stderr, /note: .*"NeverDrawn"\n.*2 pipelines checked, 0 with mistakes, 0 not checked/);
  assert.match(scenes('nothing').stderr, /no pipeline was created/);
});

test('each mistake fails the run, and is told once', { skip }, () => {
  const expected = {
    swap: 'name-mismatch', stride: 'data-mismatch', shifted: 'struct-mismatch', forgotten: 'struct-mismatch',
    namesake: 'struct-mismatch', hidden: 'resource-visibility', compute100000: 'workgroup-limit',
  };
  for (const [name, rule] of Object.entries(expected)) {
    const once = scenes(name);
    assert.deepEqual([once.status, rulesIn(once)[0]], [1, rule], once.stderr);
    assert.deepEqual(rulesIn(scenes(`${name} ${name}`)), rulesIn(once));
  }
});

test('a struct is not accused on its name alone, where another fits', { skip }, () => {
  assert.equal(scenes('lookalike').status, 0);
});

test('the end says which buffer was checked without a struct', { skip }, () => {
  const { status, stderr } = scenes('stranger stranger');
  assert.equal(status, 0);
  assert.match(stderr, /note: no watched struct seems to be meant for buffer 0 of the pipeline "lit", so/);
  assert.doesNotMatch(scenes('right').stderr, /no watched struct/);
});

test('the last line counts a struct that fitted nothing', { skip }, () => {
  assert.match(scenes('stride').stderr, /1 pipeline checked.*; 1 struct fitted nothing\n$/);
});

test('a mistake has the label of its pipeline and the line of the call', { skip }, () => {
  const line = readFileSync(join(root, 'tests/watch/scenes.cpp'), 'utf8').split('\n').findIndex(text => text.includes('The call that is reported'));
  assert.match(scenes('swap').stderr, new RegExp(`scenes.cpp:${line + 1}: in the pipeline "lit"`));
});

test('a status of the program stays, and a test can ask for the report', { skip }, () => {
  const { status, stdout } = scenes('right ask swap ask fail');
  assert.deepEqual([status, stdout], [7, 'clean\nnot clean\n']);
});

test('the environment sets levels, and a misspelt rule is an error', { skip }, () => {
  assert.equal(scenes('swap', { VERTEXLINT_ALLOW: 'zero-stride, name-mismatch' }).status, 0);
  const warned = scenes('swap', { VERTEXLINT_WARN: 'name-mismatch' });
  assert.deepEqual([warned.status, /warning: .*name-mismatch/.test(warned.stderr)], [0, true]);
  const misspelt = scenes('right', { VERTEXLINT_ALLOW: 'name-mismach' });
  assert.deepEqual([misspelt.status, /did you mean/.test(misspelt.stderr)], [1, true]);
});

test('threads record the same files on every run, and no label leads out of the folder', { skip }, () => {
  const cwd = folder();
  const records = ['threads label compute8', 'compute8 label threads'].map((names, index) => {
    const { status, stderr } = scenes(names, { VERTEXLINT_RECORD: join(cwd, `in/${index}`) });
    assert.deepEqual([status, /42 pipelines checked/.test(stderr)], [0, true], stderr);
    return contentsOf(join(cwd, `in/${index}`));
  });
  assert.deepEqual(records[0], records[1]);
  assert.deepEqual([readdirSync(cwd), readdirSync(join(cwd, 'in'))], [['in'], ['0', '1']]);
  renameSync(join(cwd, 'in/0'), join(cwd, 'moved'));
  assert.match(run(['check', 'moved'], { cwd }).stdout, /4 documents.*nothing to report/);
});

test('the example goes from the engine to a recorded document to a repacked mesh', { skip }, () => {
  const cwd = folder();
  assert.equal(watched('examples/watched/game', [], { VERTEXLINT_RECORD: cwd }).status, 0);
  const mesh = join(root, 'examples/assets/meshes/triangle.gltf');
  assert.equal(run(['check', '--pipeline', 'shadow.pipeline.json', mesh], { cwd }).status, 1);
  assert.equal(run(['repack', '--pipeline', 'shadow.pipeline.json', mesh, '-o', 'triangle.pipeline.json'], { cwd }).status, 0);
  const bytes = readFileSync(join(cwd, 'triangle.bin'));
  assert.deepEqual([0, 4, 8, 12, 16, 20, 24].map(offset => bytes.readFloatLE(offset)), [0, 0.5, 0, 0, 0, 1, -0.5]);

  const shown = readFileSync(join(root, 'docs/watching.md'), 'utf8').match(/```text\n(.*?)```/s)[1];
  const { status, stderr } = watched('examples/watched/game', ['swap']);
  assert.equal(status, 1);
  assert.equal(stderr.replace(/^.*?: in the/, ''), shown.replace(/^.*?: in the/, ''));
});

test('C in a static library is watched with each webgpu.h, through the async call', { skip: webGpuHeaders.length === 0 && 'it needs a copy of webgpu.h' }, () => {
  webGpuHeaders.forEach((header, index) => {
    const [right, swapped, unknown] = [[], ['swap'], ['in', 'SPIR-V']].map(names => watched(`tests/watch_c_${index}`, names));
    assert.deepEqual([right.status, swapped.status, unknown.status, rulesIn(swapped)], [0, 1, 0, ['name-mismatch']], header + right.stderr);
    assert.match(unknown.stderr, /0 pipelines checked, 0 with mistakes, 1 not checked/);
  });
});
