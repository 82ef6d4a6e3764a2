// The cases in which Dawn and wgpu agree against the specification, so that vertexlint follows them.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { releaseDevices, verdict } from '../dawn/dawn.js';
import { checkAll, root, run } from '../support/command.js';

after(releaseDevices);

const fragment = (declarations, body, more) => ({ module: { code: `${declarations} @fragment fn fs() { ${body} }` }, ...more });
const layout = entries => ({ bindGroupLayouts: [{ entries: entries.map((entry, binding) => ({ binding, visibility: 2, ...entry })) }] });
const pair = type => `@group(0) @binding(0) var t: ${type}; @group(0) @binding(1) var s: sampler;`;
const loaded = sampleType => ({ layout: layout([{ texture: { sampleType } }]), fragment: fragment(pair('texture_2d<f32>'), '_ = textureLoad(t, vec2i(), 0);') });
const dynamic = count => ({ layout: layout(Array(count).fill({ buffer: { type: 'read-only-storage', hasDynamicOffset: true } })) });
const unwritten = srcFactor => ({ fragment: fragment('', '', { targets: [{ format: 'rgba8unorm', writeMask: 0, blend: { color: { srcFactor }, alpha: {} } }] }) });
const half = value => ({ fragment: fragment('enable f16; override h: f16;', '_ = h;', { constants: { h: value } }) });

// Each refusal has a twin that is accepted, so it is for the reason that is meant.
const cases = [
  [loaded('depth'), false], [loaded('unfilterable-float'), true],
  [dynamic(5), false], [dynamic(4), true],
  [{ layout: 'auto', fragment: fragment(pair('texture_depth_2d'), '_ = textureSample(t, s, vec2f());') }, true],
  [{ layout: 'auto', fragment: fragment(pair('texture_2d<u32>'), '_ = textureGather(0, t, s, vec2f());') }, true],
  [unwritten('src1'), false], [unwritten('src'), true],
  [half(65520), false], [half(65504), true],
];
const documents = cases.map(([members]) => ({ vertex: {}, ...members }));
const expected = cases.map(([, valid]) => valid);

test('vertexlint gives the verdicts of Dawn', async () => {
  assert.deepEqual(checkAll(documents).map(file => file.verdict === 'accepted'), expected);
  for (const [index, document] of documents.entries()) assert.equal((await verdict(document)).valid, expected[index], JSON.stringify(document));
});

test('and so does wgpu', { skip: !process.env.DENO && 'it needs Deno, which VERTEXLINT_WGPU names' }, () => {
  const result = run(['run', '--unstable-webgpu', '--no-config', join(root, 'tests/wgpu/agreement_probe.js')], { command: process.env.DENO, input: JSON.stringify(documents) });
  assert.equal(result.status, 0, result.stderr);
  assert.deepEqual(JSON.parse(result.stdout).map(answer => answer.valid), expected, result.stdout);
});
