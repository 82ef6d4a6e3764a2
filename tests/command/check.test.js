import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { executable, folder, rulesOf, run } from '../support/command.js';
import { vertexShader } from '../support/formats.js';
import { glb, richBytes, richMesh } from '../support/meshes.js';

const buffer = (arrayStride, format = 'float32') => ({ arrayStride, attributes: [{ shaderLocation: 0, offset: 0, format }] });
const shader = vertexShader([{ location: 0, type: 'f32' }]);
const withShader = module => ({ module, buffers: [buffer(4)] });
const report = (args, options) => JSON.parse(run(['check', '--format', 'json', ...args], options).stdout).files;

test('the status tells errors in the input from a command that could not run', () => {
  const cwd = folder({ 'good.json': buffer(4), 'bad.json': buffer(6), 'warns.json': buffer(0), 'lost.json': withShader('lost.wgsl'), 'a.wgsl': shader });
  const expected = {
    'check good.json': 0, 'check warns.json': 1, 'check --warn zero-stride warns.json': 0, 'check bad.json good.json': 1, 'check lost.json': 1,
    'check --allow zero-stride --deny zero-stride warns.json': 1, 'check --deny zero-stride --warn zero-stride warns.json': 0,
    'check --limit maxVertexBufferArrayStride=2 good.json': 1, 'check --limit maxVertexAttributes=257 good.json': 1,
    'check missing.json bad.json': 2, 'check --shader missing.wgsl good.json': 2, 'check --allow stride-limit good.json': 2,
    'check --deny nonsense good.json': 2, 'check --limit maxNonsense=1 good.json': 2, 'check --limit maxVertexBuffers=-1 good.json': 2,
    'check a.wgsl --entry-point main': 1, 'check a.wgsl --entry-point vs': 0, 'check --shader a.wgsl --map NORMAL=up good.json': 2,
    'check --format xml good.json': 2, 'check --nonsense good.json': 2, check: 2, chekc: 2, 'explain nonsense': 2, '--help': 0, '--version': 0,
  };
  for (const [line, status] of Object.entries(expected)) assert.equal(run(line.split(' '), { cwd }).status, status, line);
});

test('flags override the document, and --shader reaches the fragment stage of the same module', () => {
  const cwd = folder({
    'a.json': { vertex: withShader('lost.wgsl'), fragment: { module: 'lost.wgsl' } },
    'types.wgsl': 'struct In { @location(0) a: u32 }',
    'main.wgsl': `${shader} @vertex fn other(in: In) -> @builtin(position) vec4f {} @fragment fn fs() {}`,
  });
  const rules = entry => rulesOf(report(['--shader', 'types.wgsl', '--shader', 'main.wgsl', '--entry-point', entry, 'a.json'], { cwd })[0]);
  assert.deepEqual(rules('vs'), []);
  assert.deepEqual(rules('other'), ['type-mismatch']);
  assert.deepEqual(rulesOf(report(['-'], { cwd, input: readFileSync(join(cwd, 'a.json')) })[0]), ['shader-not-found']);
});

test('a shader is found through a linked folder as the system would find it', () => {
  const cwd = folder({ 'real/pipelines/a.json': withShader('../a.wgsl'), 'real/a.wgsl': shader, 'a.wgsl': 'wrong' });
  symlinkSync('real/pipelines', join(cwd, 'link'));
  assert.equal(run(['check', 'link/a.json'], { cwd }).status, 0);
});

test('Make rebuilds from the depfile when a shader with an awkward name changes', () => {
  const name = 'a b#$c:d.wgsl';
  const cwd = folder({ 'a.json': withShader(name), [name]: shader, Makefile: `out:\n\t'${executable}' check a.json -o out --depfile out.d\n-include out.d\n` });
  assert.equal(spawnSync('make', { cwd }).status, 0);
  assert.equal(spawnSync('make', ['-q'], { cwd }).status, 0);
  utimesSync(join(cwd, name), new Date(), new Date(Date.now() + 5000));
  assert.equal(spawnSync('make', ['-q'], { cwd }).status, 1);
});

test('output that cannot be written gives status 2 and leaves the old file', async () => {
  const cwd = folder({ 'a.json': buffer(4), out: 'old' });
  const full = openSync('/dev/full', 'w');
  for (const args of [['check', 'a.json'], ['show', 'a.json'], ['explain'], ['--version']]) assert.equal(run(args, { cwd, stdio: ['ignore', full, 'ignore'] }).status, 2);
  closeSync(full);
  assert.equal(run(['-c', `ulimit -f 1; exec "$0" check a.json --format sarif -o out`, executable], { cwd, command: 'sh' }).status, 2);
  assert.equal(run(['check', 'a.json', '-o', 'a.json'], { cwd }).status, 2);
  assert.equal(readFileSync(join(cwd, 'out'), 'utf8'), 'old');
  assert.deepEqual(readdirSync(cwd).sort(), ['a.json', 'out']);

  const child = spawn(executable, ['check', '-'], { stdio: ['pipe', 'pipe', 'ignore'] });
  child.stdout.destroy();
  await once(child.stdout, 'close');
  child.stdin.end('[]');
  assert.deepEqual(await once(child, 'exit'), [2, null]);
});

test('colour is for a terminal only, and obeys NO_COLOR', () => {
  const cwd = folder({ 'a.json': buffer(6) });
  const onTerminal = NO_COLOR => run(['-qec', `'${executable}' check a.json`, '/dev/null'], { cwd, command: 'script', env: { ...process.env, TERM: 'xterm', NO_COLOR } }).stdout;
  assert.ok(onTerminal('').includes('\x1b['));
  assert.ok(!onTerminal('1').includes('\x1b['));
  assert.ok(!run(['check', 'a.json'], { cwd }).stdout.includes('\x1b['));
});

test("a GLB's binary chunk is never read", () => {
  const metadata = glb(richMesh, 2 ** 31);
  const cwd = folder({ 'a.glb': metadata, ...richBytes });
  truncateSync(join(cwd, 'a.glb'), metadata.length + 2 ** 31);
  // What the command leaves of its standard input is there for the next program.
  const left = run(['-c', `{ "$0" check -q - && head -c 1 | wc -c; } < a.glb`, executable], { cwd, command: 'sh' });
  assert.equal(left.stdout.trim(), '1');
});

test('a folder has its documents and meshes in any case, and no litter', () => {
  const litter = Object.fromEntries(['._a.glb', 'sub/._a.pipeline.json', 'a.glb~', '#a.gltf#', 'a.pipeline.json~'].map(name => [name, 'litter']));
  const cwd = folder({ ...litter, 'A.Pipeline.JSON': buffer(4), 'B.GLTF': richMesh, ...richBytes, '.hidden/c.pipeline.json': buffer(4) });
  symlinkSync('user@host.1', join(cwd, '.#a.pipeline.json'));
  assert.deepEqual(report(['.'], { cwd }).map(file => file.path), ['./.hidden/c.pipeline.json', './A.Pipeline.JSON', './B.GLTF']);
  assert.equal(run(['check', '.'], { cwd }).status, 0);
});

test('a path in brackets is a path', () => {
  const cwd = folder({ '[lod]/a.pipeline.json': buffer(4), '[a,b]': buffer(4), '[[s]]': shader });
  assert.equal(run(['check', '[lod]', '[a,b]', '--shader', '[[s]]', '--format', 'json', '--output=[]'], { cwd }).status, 0);
  assert.deepEqual(JSON.parse(readFileSync(join(cwd, '[]'))).files.map(file => file.path), ['[lod]/a.pipeline.json', '[a,b]']);
});

test('--with never joins a file to itself', () => {
  const cwd = folder({ 'common.wgsl': 'alias Size = f32;', 'a.wgsl': vertexShader([{ location: 0, type: 'Size' }]) });
  const files = report(['--with', './common.wgsl', '--with', join(cwd, 'common.wgsl'), 'a.wgsl', 'common.wgsl'], { cwd });
  assert.deepEqual(files.map(file => [file.path, ...rulesOf(file)]), [['a.wgsl'], ['common.wgsl']]);
  assert.deepEqual(JSON.parse(run(['plan', '--with', 'common.wgsl', '--with', 'a.wgsl', 'a.wgsl'], { cwd }).stdout).vertex.module, ['common.wgsl', 'a.wgsl']);
});
