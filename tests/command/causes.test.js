// Help names the cause, and a guess is never marked safe.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkAll, run } from '../support/command.js';

const check = document => checkAll([document])[0].diagnostics;
const module = inputs => ({ code: `@vertex fn vs(${inputs}) -> @builtin(position) vec4f {}` });
const slot = (arrayStride, ...attributes) => ({ arrayStride, attributes: attributes.map(([shaderLocation, offset, format, label]) => ({ shaderLocation, offset, format, label })) });

test("an accessor's offset is sent to setVertexBuffer, with no fix that would read other data", () => {
  const [{ help, fixes = [] }] = check(slot(12, [0, 288, 'float32x3']));
  assert.match(help, /setVertexBuffer/);
  assert.deepEqual(fixes, []);
});

test('a bound range shows that the stride and the offset were exchanged', () => {
  const [{ help }] = check({ buffers: [slot(0, [0, 12, 'float32x3'])], draws: [{ vertexCount: 3, vertexBuffers: [{ bufferSize: 36 }] }] });
  assert.match(help, /stride to 12, and the offset.* to 0/);
});

test('a constant attribute may be meant if the shader makes its own vertices', () => {
  const isSafe = more => check({ module: module(`${more}@location(0) tint: vec4f`), buffers: [slot(0, [0, 0, 'float32x4'])] })[0].fixes[0].safe;
  assert.deepEqual([isSafe('@builtin(vertex_index) index: u32, '), isSafe('')], [false, true]);
});

test("a format is safe only if it is the data's own", () => {
  for (const format of ['float32x3', 'uint32x2', 'Float32x2', 'float32x4']) {
    const diagnostics = check({ module: module('@location(0) size: f32'), buffers: [slot(8, [0, 0, format, 'size'])], data: [slot(8, [0, 0, 'float32', 'size'])] });
    const safe = diagnostics.flatMap(diagnostic => diagnostic.fixes ?? []).filter(fix => fix.safe && /float32x/.test(fix.title));
    assert.deepEqual(safe.map(fix => fix.title), format === 'Float32x2' ? ['Change to "float32x2"'] : [], format);
  }
});

test('an accent does not hide a swap', () => {
  for (const [label, name] of [['posición', 'posicion'], ['posicio\u0301n', 'posicion'], ['SZÉLESSÉG', 'szélesség'], ['dlugosc', 'długość']]) {
    const rules = first => check({ module: module(`@location(0) ${name}: f32, @location(1) b: f32`), buffers: [slot(8, [first, 0, 'float32', label], [1 - first, 4, 'float32'])] }).map(found => found.rule);
    assert.deepEqual([rules(1), rules(0)], [['name-mismatch'], []], label);
  }
});

test('WebGL state is pointed to import', () => {
  const { stdout } = run(['check', '-'], { input: JSON.stringify({ attributes: [{ index: 0, size: 3, type: 'FLOAT' }] }) });
  assert.match(stdout, /this is WebGL state.*vertexlint import.* 1 error/s);
});
