import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { executable, folder, run, shell } from '../support/command.js';
import { vertexShader } from '../support/formats.js';
import { glb, richMesh } from '../support/meshes.js';

const shader = vertexShader([{ location: 0, type: 'f32' }]);
const contents = cwd => Object.fromEntries(readdirSync(cwd).map(name => [name, readFileSync(join(cwd, name), 'latin1')]));

test('an output never replaces an input, or a file that an input names', () => {
  const mesh = { ...richMesh, buffers: [{ byteLength: 4096, uri: 'a%20b.bin' }], images: [{ uri: 'é.png' }] };
  const cwd = folder({
    'a.gltf': JSON.stringify(mesh).replace('é', '\\u00e9'), 'a.glb': glb(mesh), 'a b.bin': 'b'.repeat(4096), 'é.png': 'picture', 'a.wgsl': shader, plain: shader,
    'a.c': `char* lit = CODE(${shader});`, 'a.json': { module: 'a.wgsl', buffers: [] }, 'comma.json': '{"module": ["plain", "a.c#lit"],}',
    'quote.json': '{"label: "a", "modul": "a.wgsl"}', 'single.json': "{'module': 'plain'}",
  });
  symlinkSync('a.wgsl', join(cwd, 'soft'));
  linkSync(join(cwd, 'a.wgsl'), join(cwd, 'hard'));
  const before = contents(cwd);
  for (const line of [
    'check a.gltf -o "a b.bin"', 'import a.glb -o "a b.bin"', 'show a.gltf -o é.png', 'check . -o new --depfile "a b.bin"', 'check - -o a.json < a.json',
    'reflect - -o a.wgsl < a.wgsl', 'check comma.json -o plain', 'check comma.json -o a.c', 'check quote.json -o soft', 'check single.json -o plain',
    'check a.json --shader plain -o hard', 'reflect a.c#lit -o a.c', 'plan a.wgsl --pass a.c#lit:vs -o a.c', 'check a.json -o /dev/stdout >> a.json',
  ]) {
    const result = shell(`vertexlint ${line}`, cwd);
    assert.match(result.stderr, /it is one of the inputs/, line);
    assert.equal(result.status, 2);
    assert.deepEqual(contents(cwd), before, line);
  }
});

test('a file that an input only mentions is replaced', () => {
  const cwd = folder({ 'a.json': { label: 'out', buffers: [] }, out: 'old' });
  assert.equal(run(['check', 'a.json', '-o', 'out'], { cwd }).status, 0);
  assert.equal(contents(cwd).out, '');
});

test('the report and the depfile are written together or not at all', () => {
  const cwd = folder({ 'a.json': [], old: 'old' });
  symlinkSync('old', join(cwd, 'link'));
  const before = contents(cwd);
  for (const line of ['a.json -o x --depfile ./x', 'a.json -o link --depfile old', 'a.json --depfile old >> old', 'a.json -o old --depfile no/x', 'a.json -o old --depfile x --depfile-target "b;c"']) {
    assert.equal(shell(`vertexlint check ${line}`, cwd).status, 2, line);
    assert.deepEqual(contents(cwd), before, line);
  }
  assert.equal(shell('vertexlint check a.json -o /dev/null --depfile /dev/null', cwd).status, 0);
});

test('a descriptor is written to as it was opened, and a link goes on pointing where it did', () => {
  const cwd = folder({ 'a.json': [], log: 'old\n' });
  symlinkSync('target', join(cwd, 'link'));
  for (const output of ['/dev/stdout >> log', '/dev/stderr 2>> log', '/dev/fd/3 3>> log', 'link']) shell(`vertexlint check -q --format json a.json -o ${output}`, cwd);
  const { log, target } = contents(cwd);
  assert.equal(log, `old\n${target.repeat(3)}`);
  assert.equal(readlinkSync(join(cwd, 'link')), 'target');
});

test('an interrupt leaves the old file, and nothing else', async () => {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    const cwd = folder({ 'a.json': [], out: 'old' });
    shell('mkfifo pipe', cwd);
    // With the report's draft open, the command waits for a reader of the pipe.
    const child = spawn(executable, ['check', 'a.json', '-o', 'out', '--depfile', 'pipe'], { cwd });
    while (readdirSync(cwd).length === 3 && child.exitCode === null) await setTimeout(5);
    child.kill(signal);
    assert.deepEqual(await once(child, 'exit'), [null, signal]);
    assert.deepEqual(readdirSync(cwd).sort(), ['a.json', 'out', 'pipe']);
    assert.equal(readFileSync(join(cwd, 'out'), 'utf8'), 'old');
  }
});
