// Holds what `repack` writes to what glTF Transform reads from the same mesh.
import { Logger, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verdict } from '../dawn/dawn.js';
import { folder, root, run } from '../support/command.js';
import { compactBuffers, defaultFlags, defaults } from '../support/meshes.js';

await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
export const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT)).setStrictResources(false).registerExtensions(ALL_EXTENSIONS).registerDependencies({
  'draco3d.decoder': await draco.createDecoderModule(), 'draco3d.encoder': await draco.createEncoderModule(),
  'meshopt.decoder': MeshoptDecoder, 'meshopt.encoder': MeshoptEncoder,
});

const compact = topology => ({ vertex: { buffers: compactBuffers }, primitive: { topology } });
const scratch = folder({ 'list.json': compact('triangle-list'), 'strip.json': compact('triangle-strip'), 'lines.json': compact('line-list') });
const requests = {
  'as stored': [],
  'with morph targets and instances': ['--morph-targets', '--instancing'],
  'for a shader': ['--shader', join(root, 'examples/documents/mesh.wgsl'), ...defaultFlags],
  ...Object.fromEntries(['list', 'strip', 'lines'].map(name => [`as compact ${name}`, ['--pipeline', join(scratch, `${name}.json`), ...defaultFlags]])),
};

function fromHalf(bits) {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
}

/** How to read a component, the nearest value in the format's range, and the distance between its values there. */
function formatNamed(name) {
  const [, kind, bits, components = 1] = /^([a-z]+)(\d+)(?:x(\d))?$/.exec(name);
  const size = bits / 8;
  const signed = kind.startsWith('s');
  const largest = 2 ** (bits - signed) - 1;
  const integer = (bytes, at) => (signed ? bytes.readIntLE(at, size) : bytes.readUIntLE(at, size));
  const kinds = {
    float32: { read: (bytes, at) => bytes.readFloatLE(at), step: value => Math.abs(value) * 2 ** -23 },
    float16: { read: (bytes, at) => fromHalf(integer(bytes, at)), step: value => Math.max(Math.abs(value) * 2 ** -10, 2 ** -24), fit: value => (Math.abs(value) >= 65520 ? value * Infinity : value) },
    norm: { read: (bytes, at) => Math.max(integer(bytes, at) / largest, -1), step: () => 1 / largest, fit: value => Math.min(Math.max(value, signed ? -1 : 0), 1) },
    int: { read: integer, step: () => 0 },
  };
  return { size, components: Number(components), fit: value => value, ...(kinds[kind + bits] ?? kinds[kind.slice(1)]) };
}

const modes = { 'point-list': 0, 'line-list': 1, 'line-strip': 3, 'triangle-list': 4, 'triangle-strip': 5 };

/** The points, lines or triangles of a glTF mode, as its specification defines them. A triangle may start at any corner. */
function shapesOf(mode, v) {
  const each = (count, shape) => Array.from({ length: Math.max(Math.floor(count), 0) }, (_, i) => shape(i));
  const triangle = (a, b, c) => [`${a} ${b} ${c}`, `${b} ${c} ${a}`, `${c} ${a} ${b}`].sort()[0];
  return [
    () => v.map(String),
    () => each(v.length / 2, i => `${v[2 * i]} ${v[2 * i + 1]}`),
    () => each(v.length > 1 ? v.length : 0, i => `${v[i]} ${v[(i + 1) % v.length]}`),
    () => each(v.length - 1, i => `${v[i]} ${v[i + 1]}`),
    () => each(v.length / 3, i => triangle(v[3 * i], v[3 * i + 1], v[3 * i + 2])),
    () => each(v.length - 2, i => triangle(v[i], v[i + 1 + (i % 2)], v[i + 2 - (i % 2)])),
    () => each(v.length - 2, i => triangle(v[i + 1], v[i + 2], v[0])),
  ][mode]();
}

function shapesDrawn({ primitive: { topology } }, draw, bytesOf) {
  if (!draw.indexBuffer) return shapesOf(modes[topology], [...Array(draw.vertexCount).keys()]);
  const bytes = bytesOf(draw.indexBuffer);
  const size = draw.indexBuffer.format === 'uint16' ? 2 : 4;
  const strips = [[]];
  for (let at = 0; at < draw.indexCount; at++) {
    const index = bytes.readUIntLE(at * size, size);
    if (topology.endsWith('strip') && index === 2 ** (8 * size) - 1) strips.push([]);
    else strips.at(-1).push(index);
  }
  return strips.flatMap(strip => shapesOf(modes[topology], strip));
}

/** Returns how many values were compared. `steps` is how far they may be apart. */
function compareAttribute({ primitive, node, vertexCount, steps }, buffer, attribute, bytes) {
  const [, semantic, target, column] = /^(.*?)(?:@(\d+))?(?:\[(\d)\])?$/s.exec(attribute.label ?? '');
  const owner = buffer.stepMode === 'instance' ? node.getExtension('EXT_mesh_gpu_instancing') : target ? primitive.listTargets()[target] : primitive;
  const accessor = owner.getAttribute(semantic);
  // An attribute that is filled in takes the label that other primitives have for it, so its location says what it is.
  const filling = defaults[['POSITION', 'NORMAL', 'TEXCOORD_0'][attribute.shaderLocation]];
  const count = accessor?.getCount() ?? vertexCount;
  assert.equal(bytes.length, count * buffer.arrayStride, `the size of ${attribute.label}`);

  const format = formatNamed(attribute.format);
  const rows = column ? Math.sqrt(accessor.getElementSize()) : accessor?.getElementSize() ?? filling.length;
  const lacking = [0, 0, 0, target && semantic.startsWith('COLOR') ? 0 : 1];
  for (let index = 0; index < count; index++) {
    const element = accessor?.getElement(index, []) ?? filling;
    for (let row = 0; row < format.components; row++) {
      const theirs = format.fit(row < rows ? element[(column ?? 0) * rows + row] : lacking[row]);
      const ours = format.read(bytes, index * buffer.arrayStride + attribute.offset + row * format.size);
      if (!Object.is(theirs, ours) && !(Math.abs(theirs - ours) <= steps * format.step(theirs))) assert.fail(`${attribute.label}[${index}][${row}] is ${ours}, and they have ${theirs}`);
    }
  }
  return count * format.components;
}

async function compareOutput(theirs, path, keepsAll, counts) {
  const checked = run(['check', '--quiet', path]);
  assert.deepEqual([checked.status, checked.stdout], [0, '']);
  const files = {};
  const bytesOf = ({ file, offset, size }) => (files[file] ??= readFileSync(join(path, '..', file))).subarray(offset, offset + size);
  // Releases of meshoptimizer round the results of its filters differently.
  const steps = theirs.listExtensionsUsed().some(({ extensionName }) => extensionName.includes('meshopt')) ? 1.001 : 0.501;
  const left = new Set(theirs.listMeshes().flatMap(mesh => mesh.listPrimitives()));

  for (const pipeline of JSON.parse(readFileSync(path)).pipelines) {
    const { vertex } = pipeline;
    const module = vertex.module && { code: readFileSync(vertex.module, 'utf8') };
    assert.deepEqual(await verdict({ ...pipeline, vertex: { ...vertex, module } }), { valid: true });
    counts.pipelines++;
    for (const draw of pipeline.draws) {
      const [, mesh, place, node] = /^\/meshes\/(\d+)\/primitives\/(\d+)(?: at \/nodes\/(\d+))?$/.exec(draw.label);
      const primitive = theirs.listMeshes()[mesh].listPrimitives()[place];
      const source = { primitive, node: theirs.listNodes()[node], vertexCount: primitive.listAttributes()[0]?.getCount() ?? 0, steps };
      left.delete(primitive);
      const kept = vertex.buffers.flatMap(buffer => buffer.attributes.map(({ label = '' }) => label.replace(/\[\d\]$/, '')));
      if (keepsAll) assert.deepEqual(new Set(kept), new Set(primitive.listSemantics()));
      vertex.buffers.forEach((buffer, slot) => {
        for (const attribute of buffer.attributes) counts.values += compareAttribute(source, buffer, attribute, bytesOf(draw.vertexBuffers[slot]));
      });
      const shapes = shapesOf(primitive.getMode(), [...primitive.getIndices()?.getArray() ?? Array(source.vertexCount).keys()]);
      assert.ok(shapesDrawn(pipeline, draw, bytesOf).join() === shapes.join(), `the shapes of ${draw.label} differ`);
      counts.shapes += shapes.length;
    }
  }
  assert.equal(left.size, 0, 'a primitive is left out');
}

/** Repacks each mesh in several ways. `refusals` and `disagreements` have a line for each. */
export async function compareMeshes(paths) {
  const counts = { files: paths.length, unreadByThem: 0, withoutMeshes: 0, compared: 0, outputs: 0, pipelines: 0, values: 0, shapes: 0 };
  const [refusals, disagreements] = [[], []];
  const output = join(scratch, 'out.pipeline.json');
  for (const path of paths) {
    const theirs = await io.read(path).then(document => document.getRoot(), () => undefined);
    if (!theirs?.listMeshes().length) {
      counts[theirs ? 'withoutMeshes' : 'unreadByThem']++;
      continue;
    }
    for (const [request, flags] of Object.entries(requests)) {
      const { status, stderr } = run(['repack', path, '-o', output, '--warn', 'data-mismatch,repack-range,quantized-mesh', ...flags]);
      if (status === 1) {
        refusals.push(`${path}, ${request}: ${/error: (.*)/.exec(stderr)[1]}`);
        if (flags.length === 0) break;
        continue;
      }
      try {
        assert.equal(status, 0, stderr);
        await compareOutput(theirs, output, flags.length === 0, counts);
        counts.outputs++;
        if (flags.length === 0) counts.compared++;
      } catch (error) {
        disagreements.push(`${path}, ${request}: ${error.message}`);
      }
    }
  }
  return { counts, refusals, disagreements };
}

/** The meshes that the command finds in these files and folders. */
export const meshesIn = paths => JSON.parse(run(['check', '--format', 'json', ...paths]).stdout).files.map(file => file.path).filter(path => /\.gl(tf|b)$/i.test(path));
