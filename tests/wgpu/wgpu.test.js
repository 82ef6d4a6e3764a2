// Compares with wgpu on lavapipe. $WGPU_NATIVE_PROBE is native_probe.cpp, built.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { folder, root, rulesOf, run } from '../support/command.js';
import { formats } from '../support/formats.js';
import { Random } from '../support/random.js';

const skip = !process.env.DENO && 'it needs Deno and wgpu-native, which VERTEXLINT_WGPU names';

function askWgpu(request) {
  const result = run(['run', '--unstable-webgpu', '--no-config', join(root, 'tests/wgpu/probe.js')], { command: process.env.DENO, input: JSON.stringify(request) });
  assert.equal(result.status, 0, result.stderr);
  return JSON.parse(result.stdout);
}

test('decoded values are what wgpu hands a vertex shader', { skip }, () => {
  const [r, count] = [new Random(1), 256];
  const bytes = r.list(20 * count, index => (index < 20 * 32 ? r.pick([0, 1, 0x7f, 0x80, 0xff]) : r.between(0, 255)));
  const known = formats.filter(format => format.name !== 'snorm10-10-10-2');
  const answers = askWgpu({ decodes: known.map(({ name, scalar }) => ({ format: name, scalar, bytes, count })) });
  const cwd = folder({ 'a.bin': Buffer.from(bytes) });
  known.forEach(({ name, scalar }, index) => {
    const input = JSON.stringify({ arrayStride: 20, attributes: [{ shaderLocation: 0, offset: 4, format: name }] });
    const { vertices } = JSON.parse(run(['decode', '-', '--buffer', 'a.bin', '--count', `${count}`, '--format', 'json'], { cwd, input }).stdout);
    const ours = vertices.flatMap(vertex => vertex.attributes[0].value.map(Number));
    const theirs = new { f32: Float32Array, u32: Uint32Array, i32: Int32Array }[scalar](new Uint32Array(answers[index]).buffer);
    assert.equal(ours.length, theirs.length);
    // lavapipe multiplies by a reciprocal, so a normalized value may differ in its last bit.
    const tolerance = name.includes('norm') ? 2 ** -23 : 0;
    ours.forEach((value, at) => assert.ok(Object.is(value, theirs[at]) || Math.abs(value - theirs[at]) <= tolerance * Math.abs(value), `${name}: ${value} and ${theirs[at]}`));
  });
});

const stages = (outputs, inputs) =>
  `struct Out { @builtin(position) p: vec4f, ${outputs} } @vertex fn vs() -> Out { var out: Out; return out; } @fragment fn fs(${inputs}) {}`;
const vectors = count => Array.from({ length: count }, (_, index) => `@location(${index}) v${index}: vec4f`).join(', ');
const flat = sampling => `@location(0) @interpolate(flat${sampling}) a: u32`;
const uniform = (members, others = '') => `${others} struct U { ${members} } @group(0) @binding(0) var<uniform> u: U;
  @vertex fn vs() -> @builtin(position) vec4f { return vec4f(u.last); } @fragment fn fs() {}`;
const layout = format => ({ arrayStride: 4, attributes: [{ shaderLocation: 0, offset: 0, format }] });

// What each row is, and what wgpu 28 and wgpu-native 27 do with it. Each fault has a twin that both accept.
const rows = [
  [{ buffers: [layout('unorm8x4')] }, 'accepts', 'accepts'],
  [{ buffers: [layout('snorm10-10-10-2')] }, 'refuses', undefined],
  [{ buffers: [layout('unorm8x4-bgra')] }, 'accepts', 'aborts'],
  [{ buffers: [null, layout('unorm8x4')] }, 'refuses', 'aborts'],
  [{ code: stages(flat(''), flat('')) }, 'accepts', 'accepts'],
  [{ code: stages(flat(''), flat(', first')) }, 'refuses', 'refuses'],
  [{ code: stages(vectors(15), '') }, 'accepts', 'accepts'],
  [{ code: stages(vectors(16), '') }, 'refuses', 'refuses'],
  [{ code: uniform('a: array<vec4f, 4>, last: f32') }, 'accepts', 'accepts'],
  [{ code: uniform('a: array<f32, 4>, last: f32') }, 'refuses', 'refuses'],
  [{ code: uniform('a: Inner, @align(16) last: f32', 'struct Inner { x: f32 }') }, 'accepts', 'accepts'],
  [{ code: uniform('a: Inner, last: f32', 'struct Inner { x: f32 }') }, 'refuses', 'refuses'],
];

test('portability is reported exactly where wgpu fails', { skip }, () => {
  for (const [{ buffers = [], code = stages('', '') }, wgpu, native] of rows) {
    const document = {
      vertex: { module: { code }, buffers },
      fragment: { module: { code }, targets: [] },
      draws: buffers.length === 0 ? [] : [{ vertexBuffers: buffers.map(buffer => buffer && { bufferSize: 12 }), vertexCount: 3 }],
    };
    const shown = JSON.stringify(document);
    const [file] = JSON.parse(run(['check', '--warn', 'portability', '--format', 'json', '-'], { input: shown }).stdout).files;
    assert.deepEqual(rulesOf(file), wgpu === 'accepts' && native === 'accepts' ? [] : ['portability'], shown);
    assert.equal(askWgpu({ documents: [document] })[0].valid, wgpu === 'accepts', shown);
    if (native === undefined) continue;
    const result = run([code, ...buffers.map(buffer => buffer?.attributes[0].format ?? 'null')], { command: process.env.WGPU_NATIVE_PROBE });
    assert.equal(result.signal ?? result.status, { accepts: 0, refuses: 1, aborts: 'SIGABRT' }[native], shown);
  }
});

test('portability is reported for the zeroed values on which wgpu-native aborts', { skip }, () => {
  for (const zeroed of ['nothing', 'stepMode', 'viewDimension']) {
    const { signal, stdout } = run(['--zeroed', zeroed], { command: process.env.WGPU_NATIVE_PROBE });
    assert.deepEqual([signal, stdout.includes('[portability]')], zeroed === 'nothing' ? [null, false] : ['SIGABRT', true], zeroed + stdout);
  }
});
