// The binary files that meshes and documents name.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { folder, rulesOf, run, shell } from '../support/command.js';
import { asGlb, asGltf, meshOf } from '../support/meshes.js';

const points = (...values) => ({ attributes: { POSITION: ['SCALAR', Float32Array.from(values)] }, mode: 0 });
const mesh = meshOf(points(1, 2, 3));
const firstValues = ({ stdout }) => JSON.parse(stdout).vertices.map(vertex => vertex.attributes[0].value?.[0]);

test('a mesh that is cut short fails in every command', () => {
  const cwd = folder({
    'whole.glb': asGlb(mesh), 'cut.glb': asGlb(mesh).subarray(0, -1), 'in/whole.gltf': asGltf(mesh, 'whole.bin'), 'in/whole.bin': mesh.bytes,
    'in/cut.gltf': asGltf(mesh, 'cut.bin'), 'in/cut.bin': mesh.bytes.subarray(1),
  });
  for (const command of ['check', 'import', 'show', 'decode', 'repack -o out.json']) {
    for (const form of ['@ NAME.glb', '@ in/NAME.gltf', '@ - < NAME.glb', 'cat NAME.glb | @ -', 'cat NAME.glb | @ /dev/stdin', '@ - --stdin-name in/a.gltf < in/NAME.gltf']) {
      const line = form.replace('@', `vertexlint ${command}`);
      assert.equal(shell(line.replace('NAME', 'whole'), cwd).status, 0, line);
      const { status, stdout, stderr } = shell(line.replace('NAME', 'cut'), cwd);
      assert.match(stdout + stderr, /cut short|"cut.bin" has only 11 bytes/, line);
      assert.equal(status, 1);
    }
  }
  assert.equal(shell('cat whole.glb /dev/zero | vertexlint check -', cwd).status, 0);
});

test('a buffer file that is absent fails check, but not import', () => {
  const cwd = folder({ 'absent.gltf': asGltf(mesh, 'absent.bin'), 'there.gltf': asGltf(mesh, 'rig%3Ahips.bin'), 'rig:hips.bin': mesh.bytes });
  assert.match(shell('vertexlint check absent.gltf', cwd).stdout, /error: the buffer file "absent.bin" is missing \[buffer-not-found\]/);
  for (const [line, status] of [
    ['check absent.gltf', 1], ['check absent.gltf --allow buffer-not-found', 0], ['import absent.gltf', 0], ['repack absent.gltf -o a.json --allow buffer-not-found', 1],
    ['check there.gltf', 0], ['repack there.gltf -o a.json', 0],
  ]) assert.equal(shell(`vertexlint ${line}`, cwd).status, status, line);
});

test("a mesh's buffers are read only from under the root, once links are resolved", () => {
  const leaving = { dots: '../private.txt', encoded: '%2e%2e%2fprivate.txt', link: 'link.bin', folder: 'up/private.txt', alike: '../input/private.txt' };
  const cwd = folder({
    'private.txt': mesh.bytes, 'input/private.txt': mesh.bytes, ...Object.fromEntries(Object.entries(leaving).map(([name, uri]) => [`in/${name}.gltf`, asGltf(mesh, uri)])),
    'tree/sub/a.gltf': asGltf(mesh, '../inner.bin'), 'tree/data': mesh.bytes, 'a.json': [],
  });
  for (const [target, link] of [['../private.txt', 'in/link.bin'], ['..', 'in/up'], ['data', 'tree/inner.bin'], ['tree', 'linked']]) symlinkSync(target, join(cwd, link));
  for (const command of ['check', 'decode', 'repack -o out.json']) {
    for (const name of Object.keys(leaving)) {
      const { status, stdout, stderr } = shell(`rm -f out.*; vertexlint ${command} in/${name}.gltf`, cwd);
      assert.match(stdout + stderr, /outside the root folder/, `${command} ${name}`);
      assert.deepEqual([status, existsSync(join(cwd, 'out.bin'))], [1, false]);
      assert.equal(shell(`vertexlint ${command} in/${name}.gltf --root .`, cwd).status, 0, `${command} ${name}`);
    }
  }
  for (const [line, status] of [
    ['repack in -o out', 1], ['repack tree -o out', 0], ['check linked', 0], ['check tree/sub/a.gltf', 1], ['check tree --root tree/sub', 1],
    ['check tree --root nothing', 2], ['check a.json --root .', 2],
  ]) assert.equal(shell(`vertexlint ${line}`, cwd).status, status, line);
});

const buffers = [{ arrayStride: 4, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32' }] }];
const documentOf = (file, bufferSize = 20) => ({
  buffers,
  draws: [{ vertexBuffers: [{ file, bufferSize, size: 12 }], indexBuffer: { file, bufferSize, offset: 12, format: 'uint16' }, indexCount: 3 }],
});
const dataOf = (...indices) => Buffer.concat([mesh.bytes, Buffer.from(Uint16Array.from(indices).buffer)]);

test("check reads the sizes and the indices of a document's files", () => {
  const files = { 'good.bin': dataOf(0, 1, 2, 9), 'bad.bin': dataOf(0, 3, 2, 0), 'short.bin': dataOf(0, 1, 2), 'long.bin': dataOf(0, 1, 2, 0, 0) };
  const names = ['good', 'bad', 'short', 'long', 'absent', 'pipe'];
  const cwd = folder({ ...files, ...Object.fromEntries(names.map(name => [`in/${name}.json`, documentOf(`../${name}.bin`)])) });
  shell('mkfifo pipe.bin', cwd);
  const reports = JSON.parse(run(['check', '--format', 'json', '--depfile', 'd', ...names.map(name => `in/${name}.json`)], { cwd }).stdout).files;
  assert.deepEqual(reports.map(rulesOf), [[], ['index-out-of-range'], ...Array(4).fill(['invalid-document'])]);
  assert.deepEqual(reports[1].diagnostics[0].values, { index: 3, vertexCount: 3, position: 1 });
  assert.deepEqual(readFileSync(join(cwd, 'd'), 'utf8').match(/\w+(?=\.bin:)/g), ['bad', 'good', 'long', 'short']);
  assert.match(run(['check', 'in/good.json', '-o', 'good.bin'], { cwd }).stderr, /it is one of the inputs/);
});

test('decode takes the files of a draw, unless --buffer names another', () => {
  const cwd = folder({ 'in/a.json': documentOf('a.bin'), 'in/a.bin': dataOf(0, 1, 2, 0), 'b.bin': meshOf(points(7, 8, 9)).bytes });
  const decode = (...args) => run(['decode', 'in/a.json', '--format', 'json', ...args], { cwd });
  assert.deepEqual(firstValues(decode()), [1, 2, 3]);
  assert.deepEqual(firstValues(decode('--buffer', 'b.bin')), [7, 8, 9]);
  assert.equal(decode('--draw', '1').status, 2);
  rmSync(join(cwd, 'in/a.bin'));
  assert.deepEqual([firstValues(decode()), decode().status], [[undefined], 1]);
});

test('a mesh decodes as its repacked document does, and neither needs a flag', () => {
  const many = Array.from({ length: 70000 }, (_, index) => index);
  const cwd = folder({ 'a.glb': asGlb(meshOf(points(1, 2), { ...points(3, 4), mode: 2 }, points(...many))) });
  assert.equal(run(['repack', 'a.glb', '-o', 'a.json'], { cwd }).status, 0);
  assert.match(run(['show', 'a.json'], { cwd }).stdout, /pipeline 0.*POSITION.*pipeline 1/s);
  for (const name of ['a.glb', 'a.json']) {
    const decode = (...args) => run(['decode', name, '--format', 'json', ...args], { cwd });
    const first = decode();
    assert.deepEqual([first.status, firstValues(first)], [0, [1, 2]]);
    assert.equal(first.stderr, 'this is "/meshes/0/primitives/0"; --index chooses among 2 pipelines; --draw chooses among 2 draws of this pipeline\n');
    assert.deepEqual(firstValues(decode('--index', '1')), [3, 4]);
    // These lie on both sides of the end of a piece of the output.
    assert.deepEqual(firstValues(decode('--draw', '1', '--vertex', '32700', '--count', '100')), many.slice(32700, 32800));
    assert.deepEqual(firstValues(decode('--draw', '1', '--vertex', '69999', '--count', '2')), [69999, undefined]);
  }
});
