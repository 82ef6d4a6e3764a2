// Dawn must accept whatever vertexlint makes.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { folder, root, run } from '../support/command.js';
import { formats, typeOf, vertexShader } from '../support/formats.js';
import { asGlb, compactBuffers, defaultFlags, randomMesh, richMesh } from '../support/meshes.js';
import { Random } from '../support/random.js';
import { releaseDevices, verdict } from './dawn.js';

after(releaseDevices);

async function assertAccepted(document) {
  assert.deepEqual(await verdict(document), { valid: true }, JSON.stringify(document));
}

/** Returns how many pipelines the file gave. */
async function importAll(path, input) {
  const { stdout } = run(['import', ...path.endsWith('.json') ? [] : ['--morph-targets', '--instancing'], ...input ? ['--stdin-name', 'a.gltf'] : [], path], { input });
  const pipelines = stdout ? JSON.parse(stdout).pipelines : [];
  for (const pipeline of pipelines) await assertAccepted(pipeline);
  return pipelines.length;
}

test('the pipeline cases have the verdicts that they record', async () => {
  const path = join(root, 'tests/cases/pipelines');
  for (const name of readdirSync(path)) {
    const { document, valid } = JSON.parse(readFileSync(join(path, name)));
    assert.equal((await verdict(document)).valid, valid, name);
  }
});

test('plans', async () => {
  for (let seed = 0; seed < 150; seed++) {
    const r = new Random(seed);
    const streams = ['interleaved', 'position-split', 'separate'][seed % 3];
    const inputs = r.distinct(r.between(0, streams === 'separate' ? 8 : 16), 16).map(location => ({ location, scalar: r.pick(['f32', 'f16', 'u32', 'i32']) }));
    const code = `enable f16; ${vertexShader(inputs.map(({ location, scalar }) => ({ location, type: typeOf(scalar, r.between(1, 4)) })))}`;
    const choices = inputs.flatMap(({ location, scalar }) => [
      ...(r.chance(0.5) ? ['--attribute', `${location}=${r.pick(formats.filter(format => format.scalar[0] === scalar[0])).name}`] : []),
      ...(r.chance(0.3) ? ['--instance', `${location}`] : []),
    ]);
    const { vertex } = JSON.parse(run(['plan', '-', '--streams', streams, ...choices], { input: code }).stdout);
    await assertAccepted({ vertex: { ...vertex, module: { code } } });
  }
});

test('imports of generated meshes', async () => {
  let bindable = 0;
  for (let seed = 0; seed < 300; seed++) {
    const r = new Random(seed);
    const mesh = structuredClone(richMesh);
    Object.assign(r.pick(mesh.accessors.slice(0, 5)), r.pick([{ byteOffset: r.between(0, 12) }, { componentType: r.pick([5120, 5121, 5122, 5123, 5125]) }, { type: r.pick(['SCALAR', 'VEC2', 'MAT2']) }]));
    Object.assign(mesh.bufferViews[0], { byteStride: r.pick([8, 18, 20, 20, 24]), byteLength: r.pick([78, 80, 128]) });
    mesh.meshes[0].primitives = [{ ...mesh.meshes[0].primitives[0], mode: r.between(0, 6) }];
    bindable += await importAll('-', JSON.stringify(mesh));
  }
  assert.ok(bindable > 40 && bindable < 260, `${bindable}`);
});

test('repacked meshes, with a draw for every primitive', async () => {
  const meshes = Array.from({ length: 60 }, (_, seed) => randomMesh(new Random(seed)));
  const module = { code: vertexShader(['vec3f', 'vec3f', 'vec2f'].map((type, location) => ({ location, type }))) };
  const cwd = folder({
    ...Object.fromEntries(meshes.map((mesh, seed) => [`in/${seed}.glb`, asGlb(mesh)])),
    'strip.json': { vertex: { module, buffers: compactBuffers }, primitive: { topology: 'triangle-strip' } },
  });
  const unbindable = JSON.parse(run(['check', '--format', 'json', 'in'], { cwd }).stdout).files.filter(file => !file.valid);
  assert.ok(unbindable.length > 40, `${unbindable.length}`);
  for (const flags of [['--morph-targets'], ['--pipeline', 'strip.json', '--warn', 'data-mismatch,repack-range', ...defaultFlags]]) {
    assert.equal(run(['repack', 'in', '-o', 'out', ...flags], { cwd }).status, 0);
    for (const [seed, { json }] of meshes.entries()) {
      const { pipelines } = JSON.parse(readFileSync(join(cwd, `out/${seed}.pipeline.json`)));
      assert.equal(pipelines.flatMap(pipeline => pipeline.draws).length, json.meshes[0].primitives.length);
      for (const pipeline of pipelines) await assertAccepted(pipeline);
    }
  }
});

test('imports of WebGL state', async () => {
  let converted = 0;
  for (let seed = 0; seed < 200; seed++) {
    const r = new Random(seed);
    const attributes = r.list(r.between(1, 2), index => ({
      index, size: r.pick([1, 2, 3, 4, 4]), type: r.pick(['BYTE', 'UNSIGNED_SHORT', 'HALF_FLOAT', 'FLOAT', 'FLOAT']), normalized: true,
      stride: r.pick([0, 6, 8, 32]), offset: r.pick([0, 2, 4, 30, 1000]), divisor: r.between(0, 1),
    }));
    converted += await importAll(join(folder({ 'gl.json': { attributes } }), 'gl.json'));
  }
  assert.ok(converted > 20 && converted < 180, `${converted}`);
});

for (const path of ['/usr/share/assimp/models/glTF2', ...(process.env.GLTF_FOLDERS?.split(':') ?? [])]) {
  test(`imports of the files in ${path}`, { skip: !existsSync(path) && `it needs the meshes in ${path}` }, async () => {
    let pipelines = 0;
    for (const file of JSON.parse(run(['check', '--format', 'json', path]).stdout).files) pipelines += await importAll(file.path);
    assert.ok(pipelines > 0);
  });
}
