import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { executable, folder, lacks, run, shell } from '../support/command.js';
import { asGlb, asGltf, compactBuffers, meshOf, randomMesh } from '../support/meshes.js';
import { Random } from '../support/random.js';

const contents = cwd => Object.fromEntries(readdirSync(cwd, { recursive: true }).filter(name => statSync(join(cwd, name)).isFile()).sort().map(name => [name, readFileSync(join(cwd, name), 'latin1')]));
const bytes = (...arrays) => Buffer.concat(arrays.map(array => Buffer.from(array.buffer)));
const pipelinesIn = (cwd, name) => JSON.parse(readFileSync(join(cwd, name))).pipelines;

const corners = Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0);
const fanOf = (...indices) => meshOf({ attributes: { POSITION: ['VEC3', corners] }, indices: Uint8Array.from(indices), mode: 6 });
const fan = fanOf(0, 1, 2, 3);
const shader = `@vertex fn vs(@location(0) position: vec3f, @location(1) normal: vec3f) -> @builtin(position) vec4f { return vec4f(); }
  @fragment fn fs() -> @location(0) vec4f { return vec4f(); }`;

test('the document binds ranges of the file beside it, and the summary has the sizes', () => {
  const cwd = folder({ 'fan.glb': asGlb(fan) });
  const result = run(['repack', 'fan.glb', '-o', 'a.pipeline.json'], { cwd });
  assert.deepEqual([result.status, result.stdout, result.stderr], [0, '', `repacked 1 mesh: ${asGlb(fan).length} bytes of glTF became 60 bytes of vertices and indices\n`]);
  assert.deepEqual(readFileSync(join(cwd, 'a.bin')), bytes(corners, Uint16Array.of(1, 2, 0, 2, 3, 0)));
  assert.deepEqual(pipelinesIn(cwd, 'a.pipeline.json')[0].draws, [{
    label: '/meshes/0/primitives/0',
    vertexBuffers: [{ file: 'a.bin', bufferSize: 60, offset: 0, size: 48 }],
    indexBuffer: { file: 'a.bin', bufferSize: 60, offset: 48, size: 12, format: 'uint16' },
    indexCount: 6,
  }]);
  assert.equal(run(['check', '-q', 'a.pipeline.json'], { cwd }).stdout, '');
  assert.equal(run(['repack', '-q', 'fan.glb', '-o', 'b.c.json'], { cwd }).stderr, '');
  assert.ok('b.c.bin' in contents(cwd));
});

test('every kind of file, and standard input, give the same bytes', () => {
  const cwd = folder({ 'a.glb': asGlb(fan), 'b.gltf': asGltf(fan), 'in/c.gltf': asGltf(fan, 'c%20d.data'), 'in/c d.data': fan.bytes, unnamed: asGltf(fan) });
  const outputs = [
    'vertexlint repack a.glb', 'vertexlint repack b.gltf', 'vertexlint repack in/c.gltf', 'vertexlint repack unnamed', '< a.glb vertexlint repack -',
    'cat a.glb | vertexlint repack -', 'cat a.glb | vertexlint repack /dev/stdin', '< in/c.gltf vertexlint repack - --stdin-name in/c.gltf',
  ].map(line => {
    assert.equal(shell(`rm -f out.*; ${line} -o out.json`, cwd).status, 0, line);
    return contents(cwd)['out.json'] + contents(cwd)['out.bin'];
  });
  assert.equal(new Set(outputs).size, 1);
});

test('the document names its shaders from where it goes', () => {
  const stages = module => ({ vertex: { module, buffers: compactBuffers }, fragment: { module, targets: [{ format: 'rgba8unorm' }] } });
  const cwd = folder({
    'a.glb': asGlb(fan), 'engine/lit.wgsl': shader, 'engine/main.c': `char* lit = CODE(${shader});`, 'other.wgsl': shader, 'vertex.wgsl': shader.split('\n')[0],
    'engine/file.json': stages('lit.wgsl'), 'engine/string.json': stages('main.c#lit'), 'engine/code.json': { module: { code: shader }, buffers: compactBuffers }, 'out/keep': '',
  });
  for (const [flags, modules] of [
    ['--shader other.wgsl', ['../other.wgsl', undefined]],
    ['--pipeline engine/file.json', ['../engine/lit.wgsl', '../engine/lit.wgsl']],
    [`--pipeline "${cwd}/engine/string.json"`, ['../engine/main.c#lit', '../engine/main.c#lit']],
    ['--pipeline engine/file.json --shader other.wgsl', ['../other.wgsl', '../other.wgsl']],
    ['--pipeline engine/file.json --shader vertex.wgsl', ['../vertex.wgsl', '../engine/lit.wgsl']],
    ['--pipeline engine/code.json --shader other.wgsl', ['../other.wgsl', undefined]],
  ]) {
    const result = shell(`vertexlint repack a.glb -o out/a.json --default normal=0,0,1 --default uv=0 ${flags} && vertexlint check out/a.json`, cwd);
    assert.equal(result.status, 0, result.stderr + result.stdout);
    const [{ vertex, fragment }] = pipelinesIn(cwd, 'out/a.json');
    assert.deepEqual([vertex.module, fragment?.module], modules, flags);
  }
});

test('defaults, maps and levels apply', () => {
  const mesh = meshOf({ attributes: { POSITION: ['VEC3', Float32Array.of(1, 2, 3)], _TILE: ['VEC2', Float32Array.of(1, 70000)] }, mode: 0 });
  const cwd = folder({ 'a.glb': asGlb(mesh), 'p.json': { buffers: compactBuffers, primitive: { topology: 'point-list' } } });
  const repack = flags => shell(`vertexlint repack a.glb -o a.json --pipeline p.json --map _TILE=uv ${flags}`, cwd);
  assert.match(repack('').stderr, /missing-attribute/);
  assert.equal(repack('--default normal=0,-1').status, 1);
  for (const value of ['', 'x', '1,', '1,,2', '1,2,3,4,5', '1;2', 'nan', '1e999']) assert.equal(repack(`--default "normal=${value}"`).status, 2, value);
  assert.deepEqual(Object.keys(contents(cwd)), ['a.glb', 'p.json']);

  const result = repack('--warn repack-range --default "normal=0, -1"');
  assert.match(result.stderr, /warning: .*70000.*repack-range/);
  assert.equal(result.status, 0);
  assert.deepEqual(readFileSync(join(cwd, 'a.bin')), bytes(Float32Array.of(1, 2, 3), Int8Array.of(0, -127, 0, 127), Uint16Array.of(0x3c00, 0x7c00)));
});

test('an output is never one of the inputs', () => {
  const cwd = folder({
    'Box.gltf': asGltf(fan, 'Box.bin'), 'Box.bin': fan.bytes, 'a.glb': asGlb(fan), 'glb.bin': asGlb(fan), 'p.json': [], 'lit.bin': shader,
    'spare.gltf': { ...fan.json, buffers: [{ ...fan.json.buffers[0], uri: 'Box.bin' }, { byteLength: 4, uri: 'absent.bin' }] },
    'escaped.gltf': JSON.stringify(asGltf(fan, 'Box.bin')).replace('"uri"', '"\\u0075ri"'),
  });
  symlinkSync('Box.bin', join(cwd, 'soft.bin'));
  linkSync(join(cwd, 'Box.bin'), join(cwd, 'hard.bin'));
  const before = contents(cwd);
  for (const line of [
    'Box.gltf -o Box.pipeline.json', 'Box.gltf -o .', 'Box.gltf -o soft.json', 'Box.gltf -o hard.json', 'escaped.gltf -o Box.json', 'spare.gltf -o absent.json', 'glb.bin -o glb.json',
    '- -o glb.json < glb.bin', 'a.glb --pipeline p.json -o p.json', 'a.glb --shader lit.bin --default normal=1 -o lit.json', 'Box.gltf -o x.json --depfile Box.bin', 'Box.gltf -o . --depfile Box.bin',
  ]) {
    const result = shell(`vertexlint repack ${line}`, cwd);
    assert.match(result.stderr, /it is one of the inputs/, line);
    assert.equal(result.status, 2);
    assert.deepEqual(contents(cwd), before, line);
  }
});

test("one mesh's output is never the buffer of a later one", () => {
  const cwd = folder({ 'a.glb': asGlb(fan), 'z.gltf': asGltf(fan, 'a.bin'), 'a.bin': fan.bytes });
  assert.match(run(['repack', '.', '-o', '.', '-j', '1'], { cwd }).stderr, /"\.\/a\.bin": it is one of the inputs\nrepacked 1 of 2 meshes/);
  assert.deepEqual(readFileSync(join(cwd, 'a.bin')), fan.bytes);
});

test('a file whose name was not typed is replaced only if repack wrote it, and never through a link', () => {
  const own = { vertex: { buffers: [] }, draws: [{ vertexBuffers: [{ file: 'a.bin', bufferSize: 4 }], vertexCount: 1 }] };
  const cwd = folder({
    'Box.glb': asGlb(fan), 'Box.gltf': asGltf(fan, 'Box.bin'), 'Box.bin': fan.bytes, 'in/a.glb': asGlb(fan), 'deep/sub/a.glb': asGlb(fan), 'elsewhere/private': 'private',
    'hand/a.pipeline.json': [], 'draws/a.pipeline.json': { pipelines: [own] }, 'draws/a.bin': 'mine', 'typed.json': 'old',
  });
  shell('for out in bytes document dangling alone; do vertexlint repack in -o $out; done; mkdir folder; rm alone/a.pipeline.json', cwd);
  shell('ln -sf ../elsewhere/private bytes/a.bin; ln -sf ../bytes/a.pipeline.json document/; ln -sf ../nothing dangling/a.bin; ln -s ../elsewhere folder/sub; rm dangling/*.json', cwd);
  const refuses = (line, reason) => {
    const snapshot = () => shell('find . -type f -exec cksum {} + -o -print | sort', cwd).stdout;
    const before = snapshot();
    const { status, stderr } = shell(`vertexlint repack ${line}`, cwd);
    assert.match(stderr, reason, line);
    assert.deepEqual([status, snapshot()], [2, before], line);
  };
  for (const line of ['Box.glb -o Box.pipeline.json', 'in -o hand', 'in/a.glb -o hand/', 'in -o draws', 'in -o alone']) refuses(line, /delete it/);
  for (const line of ['in -o bytes', 'in/a.glb -o bytes/a.pipeline.json', 'in -o document', 'in -o dangling', 'deep -o folder']) refuses(line, /is a link/);
  for (const line of ['in -o in', 'Box.glb -o typed.json', 'in -o folder/sub']) assert.equal(shell(`vertexlint repack ${line} && vertexlint repack ${line}`, cwd).status, 0, line);
});

test('runs that race for one output leave a document and bytes that belong together', () => {
  const cwd = folder(Object.fromEntries([3, 4, 5, 6].map(count => [`${count}.glb`, asGlb(fanOf(...Array(count).fill(0)))])));
  const round = 'for n in 3 4 5 6; do vertexlint repack -q $n.glb -o out.json & done; wait; vertexlint check -q out.json';
  const { stdout, stderr } = shell(`for i in $(seq 15); do ${round}; done`, cwd);
  assert.equal(stdout + stderr, '');
});

test('a run waits while another is replacing the outputs', { skip: lacks('flock') }, () => {
  const cwd = folder({ 'a.glb': asGlb(fan), 'out/keep': '' });
  const { stdout } = shell('exec 9< out; flock 9; vertexlint repack a.glb -o out/ 9<&- & sleep 0.3; ls out; flock -u 9; wait; ls out', cwd);
  assert.equal(stdout, 'keep\na.bin\na.pipeline.json\nkeep\n');
});

test('the outputs of a mesh that is gone are named, and kept', () => {
  const cwd = folder({ 'in/a.glb': asGlb(fan), 'in/sub/b.glb': asGlb(fan), 'out/hand.pipeline.json': [] });
  assert.doesNotMatch(shell('vertexlint repack in -o out', cwd).stderr, /earlier repack/);
  assert.deepEqual(shell('rm in/sub/b.glb; vertexlint repack in -o out', cwd).stderr.match(/\S+(?= and its bytes)/g), ['"out/sub/b.pipeline.json"']);
  assert.ok('out/sub/b.bin' in contents(cwd));
});

test('a failure leaves the old outputs, and nothing else', () => {
  // The bad index comes to light when the vertices have been written.
  const late = meshOf({ attributes: { POSITION: ['VEC3', new Float32Array(60000)] }, indices: Uint16Array.of(0, 1, 20000) });
  const cwd = folder({
    'late.glb': asGlb(late), 'large.glb': asGlb(meshOf({ attributes: { POSITION: ['VEC3', new Float32Array(60000)] } })), 'cut.glb': asGlb(fan).subarray(0, -1),
    'short.gltf': asGltf(fan, 'short.data'), 'short.data': fan.bytes.subarray(4), 'missing.gltf': asGltf(fan, 'nothing'), 'folder.gltf': asGltf(fan, '.'),
    'absolute.gltf': asGltf(fan, '/short.data'), 'bad.json': '{', 'fan.glb': asGlb(fan), 'dir.bin/keep': '',
  });
  shell('vertexlint repack fan.glb -o out.json', cwd);
  const before = contents(cwd);
  const repack = 'vertexlint repack -o out.json';
  for (const [line, status] of [
    ...['late.glb', 'cut.glb', 'short.gltf', 'missing.gltf', 'folder.gltf', 'absolute.gltf', 'bad.json', 'large.glb --pipeline bad.json'].map(rest => [`${repack} --depfile d ${rest}`, 1]),
    ...['nothing.glb', 'large.glb --depfile no/d', 'large.glb --depfile out.bin', 'large.glb --depfile d --depfile-target "a;b"', 'large.glb late.glb', '.'].map(rest => [`${repack} ${rest}`, 2]),
    ...['', '-o out', '-o -', '-o no/a.json', '-o dir.json'].map(output => [`vertexlint repack large.glb ${output}`, 2]),
    [`ulimit -f 100; ${repack} large.glb`, 2],
  ]) {
    const result = shell(line, cwd);
    assert.equal(result.status, status, `${line}: ${result.stderr}`);
    assert.deepEqual(contents(cwd), before, line);
  }
});

test('an interrupt leaves the old outputs too', async () => {
  const cwd = folder({ 'a.glb': asGlb(fan), 'b.glb': asGlb(fanOf(0, 1, 2)) });
  shell('vertexlint repack b.glb -o a.json', cwd);
  const before = contents(cwd);
  shell('mkfifo pipe', cwd);
  // With both drafts open, the command waits for a reader of the pipe.
  const child = spawn(executable, ['repack', 'a.glb', '-o', 'a.json', '--depfile', 'pipe'], { cwd });
  while (readdirSync(cwd).length < 7 && child.exitCode === null) await setTimeout(5);
  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT']);
  assert.deepEqual(contents(cwd), before);
});

test('the depfile has the mesh, its buffers, the pipeline and its shader', () => {
  const cwd = folder({ 'a.gltf': asGltf(fan, 'a.data'), 'a.data': fan.bytes, 'p.json': { module: 'lit.wgsl', buffers: compactBuffers }, 'lit.wgsl': shader });
  assert.equal(shell('vertexlint repack a.gltf --pipeline p.json --default normal=1 --default uv=0 -o a.json --depfile d', cwd).status, 0);
  assert.ok(contents(cwd).d.startsWith(`a.json:${['a.data', 'a.gltf', 'lit.wgsl', 'p.json'].map(name => ` \\\n  ${cwd}/${name}`).join('')}\n`));
});

test('a folder keeps its shape on any number of threads, and one bad mesh stops nothing', () => {
  const files = { 'in/bad/late.glb': asGlb(fanOf(0, 1, 4)), 'in/twin.glb': asGlb(fan), 'in/twin.gltf': asGltf(fan), 'in/._a.glb': '', 'lone/x.y.GLB': asGlb(fan) };
  for (let seed = 0; seed < 40; seed++) files[`in/${seed % 3}/${seed}.glb`] = asGlb(randomMesh(new Random(seed)));
  const [one, many] = ['1', '8'].map(jobs => {
    const cwd = folder(files);
    const { status, stderr } = run(['repack', 'in/', 'lone/x.y.GLB', '-o', 'new/out', '-j', jobs], { cwd });
    assert.equal(run(['check', '-q', 'new'], { cwd }).stdout, '');
    return { status, stderr, outputs: contents(join(cwd, 'new/out')) };
  });
  assert.deepEqual(one, many);
  assert.match(one.stderr, /an index is 4.*"in\/twin.gltf": "new\/out\/twin.pipeline.json" is the output of "in\/twin.glb" too\nrepacked 42 of 44 meshes: /s);
  assert.equal(one.status, 2);
  assert.equal(Object.keys(one.outputs).length, 2 * 42);
  for (const name of ['2/5.bin', '2/5.pipeline.json', 'twin.bin', 'x.y.bin']) assert.ok(name in one.outputs, name);
});

const zeros = count => ({ asset: { version: '2.0' }, accessors: [{ componentType: 5126, type: 'VEC4', count }], meshes: [{ primitives: [{ attributes: { _A: 0 } }] }] });

test('an output past the default maxBufferSize raises it, and one past the limit is refused', () => {
  const cwd = folder({ 'large.gltf': zeros(2 ** 24 + 1), 'huge.gltf': zeros(2 ** 27 + 1) });
  const repack = (...args) => run(['repack', '-o', 'a.json', ...args], { cwd }).stderr;
  assert.match(repack('huge.gltf'), /input-limit/);
  assert.match(repack('large.gltf'), /"a.bin" is past the default maxBufferSize, so its document raises that limit to 268435472\n/);
  assert.deepEqual(pipelinesIn(cwd, 'a.json')[0].device, { limits: { maxBufferSize: 2 ** 28 + 16 } });
  assert.match(repack('large.gltf', '--limit', `maxBufferSize=${2 ** 30}`), /^repacked 1 mesh/);
});

test('a document that would be too long to read is not written', () => {
  const mesh = zeros(1);
  mesh.meshes[0].primitives = Array.from({ length: 20 }, (_, index) => ({ attributes: { [`_${index}${'A'.repeat(1 << 20)}`]: 0 } }));
  const cwd = folder({ 'a.gltf': mesh });
  assert.match(run(['repack', 'a.gltf', '-o', 'a.json'], { cwd }).stderr, /the document would have \d+ bytes.*input-limit/);
  assert.deepEqual(readdirSync(cwd), ['a.gltf']);
});
