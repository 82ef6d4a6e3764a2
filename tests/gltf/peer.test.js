import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { releaseDevices } from '../dawn/dawn.js';
import { folder, run } from '../support/command.js';
import { asGlb, asGltf, meshOf, randomMesh } from '../support/meshes.js';
import { Random } from '../support/random.js';
import { compareMeshes, io, meshesIn } from './peer.js';

after(releaseDevices);

/** Returns the names of the files that were refused. */
async function assertSame(paths, least) {
  const { counts, refusals, disagreements } = await compareMeshes(paths);
  assert.deepEqual(disagreements, []);
  assert.ok(counts.compared >= least, JSON.stringify(counts));
  return refusals.map(line => basename(line.slice(0, line.indexOf(', '))));
}

test('generated meshes, in each kind of file', async () => {
  const files = {};
  for (let seed = 0; seed < 6; seed++) {
    const [a, b, c] = [0, 1, 2].map(index => randomMesh(new Random(seed, index)));
    Object.assign(files, { [`a${seed}.glb`]: asGlb(a), [`b${seed}.gltf`]: asGltf(b), [`c${seed}.gltf`]: asGltf(c, `c%20${seed}.bin`), [`c ${seed}.bin`]: c.bytes });
  }
  assert.deepEqual(await assertSame(meshesIn([folder(files)]), 18), []);
});

function grid(side) {
  const points = Array.from({ length: side * side }, (_, index) => [index % side, Math.floor(index / side)]);
  const floats = make => Float32Array.from(points.flatMap(make));
  const quads = points.flatMap(([x, y], at) => (x > 0 && y > 0 ? [at, at - 1, at - side, at - side, at - 1, at - side - 1] : []));
  return meshOf({
    attributes: {
      POSITION: ['VEC3', floats(([x, y]) => [x, y, Math.sin(x * y)])],
      NORMAL: ['VEC3', floats(([x]) => [Math.sin(x), 0, Math.cos(x)])],
      TEXCOORD_0: ['VEC2', floats(([x, y]) => [x / side, y / side])],
    },
    indices: Uint16Array.from(quads),
  });
}

for (const [name, extension, options] of [['Draco', KHRDracoMeshCompression, {}], ['meshopt', EXTMeshoptCompression, { method: 'filter' }]]) {
  test(`a mesh that glTF Transform has compressed with ${name}`, async t => {
    const document = await io.readBinary(asGlb(grid(12)));
    document.createExtension(extension).setRequired(true).setEncoderOptions(options);
    const cwd = folder({ 'a.glb': Buffer.from(await io.writeBinary(document)) });
    assert.match(run(['check', 'a.glb'], { cwd }).stdout, /gltf-needs-decoding/);
    const lacking = /lib(draco|meshoptimizer)-dev/.exec(run(['repack', 'a.glb', '-o', 'a.json'], { cwd }).stderr);
    if (lacking) return t.skip(`it needs a build with ${lacking[0]}`);
    assert.deepEqual(await assertSame([join(cwd, 'a.glb')], 1), []);
  });
}

const models = '/usr/share/assimp/models/glTF2';
test("Debian's assimp-testmodels", { skip: !existsSync(models) && 'it needs that package' }, async () => {
  const folders = ['glTF-Asset-Generator', 'glTF-Sample-Models', 'BoxTextured-glTF-Binary', 'BoxTextured-glTF-Embedded', 'IndexOutOfRange'];
  assert.deepEqual(await assertSame(meshesIn(folders.map(name => join(models, name))), 15), ['AllIndicesOutOfRange.gltf', 'IndexOutOfRange.gltf']);
});
