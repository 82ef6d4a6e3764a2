// The JavaScript recorder on Dawn: what it writes must get Dawn's own verdict from the command.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { record } from '../../src/js/vertexlint-record.mjs';
import { folder, run } from '../support/command.js';
import { Random } from '../support/random.js';
import { replay } from '../support/replay.js';
import { generators } from './compare.js';
import { deviceFor, releaseDevices } from './dawn.js';

after(releaseDevices);

const code = '@vertex fn vs(@location(0) p: vec3f) -> @builtin(position) vec4f { return vec4f(p, 1); }';
const descriptor = (device, label, arrayStride) => ({
  label, layout: 'auto', engineOwn: 1,
  vertex: { module: device.createShaderModule({ code }), buffers: [{ arrayStride, attributes: [{ shaderLocation: 0, offset: 0, format: 'float32x3' }] }] },
  depthStencil: { format: 'depth24plus', depthWriteEnabled: true, depthCompare: 'less' },
});

test('recorded documents get the verdicts that Dawn gave', async () => {
  const device = await deviceFor();
  const recording = record(device);
  const verdicts = new Map();
  const labelled = new Proxy(device, {
    get: (target, name) => (/^create(Render|Compute)Pipeline$/.test(name) ? given => target[name]({ ...given, label: `case${verdicts.size}` }) : target[name].bind(target)),
  });
  for (let index = 0; verdicts.size < 300; index++) {
    const { document, dawnRefuses = [], dawnOverlooks = [] } = generators[['descriptors', 'bind-groups', 'compute'][index % 3]](new Random(5, index));
    if (Object.keys(document.device ?? {}).length + dawnRefuses.length + dawnOverlooks.length > 0) continue;
    verdicts.set(`case${verdicts.size}`, (await replay(labelled, document)).valid);
  }
  const output = folder();
  await recording.save(output);
  const documents = JSON.parse(run(['check', '--format', 'json', output]).stdout).files.filter(file => file.path.endsWith('.json'));
  assert.ok(documents.length > 280);
  assert.deepEqual(documents.filter(file => (file.verdict === 'accepted') !== verdicts.get(file.path.match(/case\d+/)[0])), []);
  assert.deepEqual(documents.flatMap(file => file.diagnostics).filter(diagnostic => diagnostic.rule === 'unknown-key'), []);
});

test('the files stay in their folder, follow no order of calls, and replace only recordings', async () => {
  const device = await deviceFor();
  const filesFor = async strides => {
    const recording = record(device);
    for (const stride of strides) await device.createRenderPipelineAsync(descriptor(device, '../sky', stride));
    return recording;
  };
  const first = (await filesFor([12, 16, 12])).files();
  assert.deepEqual([...first.keys()].sort(), ['___sky.2.pipeline.json', '___sky.2.recorded.wgsl', '___sky.pipeline.json', '___sky.recorded.wgsl']);
  const recording = await filesFor([16, 12]);
  assert.deepEqual(recording.files(), first);

  const output = folder();
  await recording.save(output);
  await recording.save(output);
  assert.equal(run(['check', output]).status, 0);
  writeFileSync(join(output, '___sky.pipeline.json'), '{"mine": 1}');
  await assert.rejects(recording.save(output), /not replaced/);
  assert.equal(readFileSync(join(output, '___sky.pipeline.json'), 'utf8'), '{"mine": 1}');
});
