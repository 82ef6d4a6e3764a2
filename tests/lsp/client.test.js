// Drives the server with the protocol library that VS Code's client is built on.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import lsp from 'vscode-languageserver-protocol/node';
import { executable, folder, run } from '../support/command.js';

const shader = type => `// é\r\n@vertex fn vs(/* 😀 */ @location(0) größe: ${type}) -> @builtin(position) vec4f {}`;
const line = '  { "label": "é😀", "shaderLocation": 0, "offset": 2, "format": "float32x2" }';
const document = `{ "module": "a b.wgsl", "buffers": [{ "arrayStride": 12, "attributes": [\r\n${line}\r\n] }] }`;

async function start(t, files, capabilities = {}, hasWorkspace = false) {
  const path = join(folder(Object.fromEntries(Object.entries(files).map(([name, text]) => [`é 😀/${name}`, text]))), 'é 😀');
  const server = spawn(executable, ['lsp', '--stdio', `--clientProcessId=${process.pid}`]);
  const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
  const published = new Map();
  connection.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => published.set(uri, diagnostics));
  connection.listen();
  t.after(() => {
    connection.dispose();
    server.kill();
  });
  const offers = await connection.sendRequest('initialize', { processId: null, rootUri: hasWorkspace ? pathToFileURL(path).href : null, capabilities });

  const uri = name => (name.includes(':') ? name : pathToFileURL(join(path, name)).href);
  const ask = (method, name, params) => connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uri(name) }, ...params });
  const tell = (method, name, more, params) => connection.sendNotification(`textDocument/${method}`, { textDocument: { uri: uri(name), ...more }, ...params });
  return {
    path, uri, ask, tell, connection, offers: offers.capabilities,
    changedOnDisk: (...names) => connection.sendNotification('workspace/didChangeWatchedFiles', { changes: names.map(name => ({ uri: uri(name), type: 2 })) }),
    open: (name, text) => tell('didOpen', name, { languageId: name.split('.').at(-1), version: 1, text }),
    change: (name, text) => tell('didChange', name, { version: 2 }, { contentChanges: [{ text }] }),
    async diagnostics(name) {
      // The answer to a request comes after whatever the earlier notifications caused.
      await ask('hover', name, { position: { line: 0, character: 0 } });
      return published.get(uri(name));
    },
    async codes(name) { return (await this.diagnostics(name))?.map(diagnostic => diagnostic.code); },
  };
}

test('ranges, fixes, hover and definition are in UTF-16', async t => {
  const editor = await start(t, { 'a b.wgsl': shader('vec3f') });
  await editor.open('a.json', document);
  const [diagnostic] = await editor.diagnostics('a.json');
  const character = line.indexOf('2,');
  assert.equal(diagnostic.code, 'offset-alignment');
  assert.deepEqual(diagnostic.range, { start: { line: 1, character }, end: { line: 1, character: character + 1 } });

  const position = diagnostic.range.start;
  assert.match((await editor.ask('hover', 'a.json', { position })).contents.value, /bytes 2-9 of 12.*\n.*größe: vec3<f32>\nreceives \(x, y, 0\)/);
  const target = await editor.ask('definition', 'a.json', { position });
  assert.equal(target.uri, editor.uri('a b.wgsl'));
  assert.deepEqual(target.range.start, { line: 1, character: shader('').split('\n')[1].indexOf('@location') });

  const [action] = await editor.ask('codeAction', 'a.json', { range: diagnostic.range, context: { diagnostics: [diagnostic] } });
  const [edit] = action.edit.changes[editor.uri('a.json')];
  assert.match(action.title, /data must match/);
  await editor.tell('didChange', 'a.json', { version: 2 }, { contentChanges: [{ range: edit.range, text: edit.newText }] });
  assert.deepEqual(await editor.codes('a.json'), []);
});

test('another encoding is used if it is negotiated', async t => {
  const before = line.slice(0, line.indexOf('2,'));
  for (const [encoding, character] of [['utf-8', Buffer.byteLength(before)], ['utf-32', [...before].length]]) {
    const editor = await start(t, { 'a b.wgsl': shader('f32') }, { general: { positionEncodings: ['ebcdic', encoding] } });
    await editor.open('a.json', document);
    assert.equal((await editor.diagnostics('a.json'))[0].range.start.character, character);
  }
});

test('a document follows its shader, saved or not', async t => {
  const editor = await start(t, { 'a b.wgsl': shader('f32') });
  await editor.open('a.json', document.replace('"offset": 2', '"offset": 0'));
  await editor.open('a b.wgsl', shader('u32'));
  const [mismatch] = await editor.diagnostics('a.json');
  assert.equal(mismatch.code, 'type-mismatch');
  assert.equal(mismatch.relatedInformation[0].location.uri, editor.uri('a b.wgsl'));
  await editor.change('a b.wgsl', shader('Unknown'));
  assert.deepEqual([await editor.codes('a.json'), await editor.codes('a b.wgsl')], [['invalid-shader'], ['invalid-shader']]);
  await editor.tell('didClose', 'a b.wgsl');
  assert.deepEqual([await editor.codes('a.json'), await editor.codes('a b.wgsl')], [[], []]);
  writeFileSync(join(editor.path, 'a b.wgsl'), shader('i32'));
  await editor.connection.sendNotification('workspace/didChangeWatchedFiles', { changes: [{ uri: editor.uri('a b.wgsl'), type: 2 }] });
  assert.deepEqual(await editor.codes('a.json'), ['type-mismatch']);
});

test('a shader is checked with the files that an open document joins it with', async t => {
  const editor = await start(t, { 'types.wgsl': 'alias Size = f32;' });
  await editor.open('a b.wgsl', shader('Size'));
  assert.deepEqual(await editor.codes('a b.wgsl'), ['invalid-shader']);
  await editor.open('a.json', document.replace('"a b.wgsl"', '["types.wgsl", "a b.wgsl"]'));
  assert.deepEqual(await editor.codes('a b.wgsl'), []);
});

test('other JSON files get nothing', async t => {
  const editor = await start(t, {});
  for (const text of ['{"name": "app",}', '{"asset": {}, "buffers": [{"byteLength": 4}]}', '[]']) {
    await editor.open('other.json', text);
    assert.equal(await editor.codes('other.json'), undefined);
  }
});

const naming = module => document.replace('"offset": 2', '"offset": 0').replace('"a b.wgsl"', JSON.stringify(module));

test('a file is the same file under any spelling, saved or not', async t => {
  const editor = await start(t, { 'real/a.wgsl': shader('f32'), 'sub/keep': '' });
  symlinkSync('real', join(editor.path, 'link'));
  for (const [name, module, opened] of [
    ['a.json', 'link/a.wgsl', 'real/a.wgsl'], ['b.json', 'real/a.wgsl', 'link/a.wgsl'], ['sub/c.json', '../new.wgsl', 'new.wgsl'],
    ['file:///c%3A/game/d.json', 'd.wgsl', 'file:///C:/game/d.wgsl'],
  ]) {
    await editor.open(name, naming(module));
    await editor.codes(name);
    await editor.open(opened, shader('u32'));
    const [mismatch] = await editor.diagnostics(name);
    assert.deepEqual([mismatch.code, mismatch.relatedInformation[0].location.uri], ['type-mismatch', editor.uri(opened)]);
    await editor.change(opened, shader('f32'));
    assert.deepEqual(await editor.codes(name), []);
    await editor.tell('didClose', opened);
  }
});

test('every file is watched, and a renamed folder is noticed', async t => {
  const editor = await start(t, { 'old/a.txt': shader('f32') }, { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } });
  const registered = new Promise(done => editor.connection.onRequest('client/registerCapability', done));
  await editor.connection.sendNotification('initialized', {});
  assert.deepEqual((await registered).registrations[0].registerOptions.watchers, [{ globPattern: '**/*' }]);
  await editor.open('a.json', naming('new/a.txt'));
  assert.deepEqual(await editor.codes('a.json'), ['shader-not-found']);
  renameSync(join(editor.path, 'old'), join(editor.path, 'new'));
  await editor.changedOnDisk('old', 'new');
  assert.deepEqual(await editor.codes('a.json'), []);
});

test('a document that is not on a disk is checked without its shaders', async t => {
  const editor = await start(t, {});
  for (const uri of ['untitled:Untitled-1', 'git:/game/a.pipeline.json?%7B%22ref%22%3A%22~%22%7D']) {
    await editor.open(uri, document);
    assert.deepEqual(await editor.codes(uri), ['offset-alignment']);
  }
});

test('a typo in a document does not part its shaders, and closing it does', async t => {
  const editor = await start(t, { 'types.wgsl': 'alias Size = f32;' });
  const joined = naming(['types.wgsl', 'a.wgsl']);
  await editor.open('a.wgsl', shader('Size'));
  await editor.open('a.json', joined.replace('12', '"12"'));
  assert.deepEqual(await editor.codes('a.wgsl'), []);
  for (const text of [joined, `${joined},`, joined.replace('module', 'modul'), joined.replace('buffers', 'bufers'), joined.replace('types', 'typs'), joined]) {
    await editor.change('a.json', text);
    assert.deepEqual(await editor.codes('a.wgsl'), [], text);
  }
  await editor.tell('didClose', 'a.json');
  assert.deepEqual(await editor.codes('a.wgsl'), ['invalid-shader']);
});

test('a shader in an open source file is underlined there, and its documents follow it', async t => {
  const editor = await start(t, { 'types.wgsl': 'alias Size = f32;' });
  const source = type => `/* 😀 */ const lit = ${JSON.stringify(shader(type))};`;
  await editor.open('other.ts', 'const a = { arrayStride: 4 };');
  await editor.open('a.ts', source('Size'));
  const character = source('Size').indexOf('Size');
  assert.deepEqual((await editor.diagnostics('a.ts')).map(found => found.range), [{ start: { line: 0, character }, end: { line: 0, character: character + 4 } }]);
  await editor.open('a.json', naming(['types.wgsl', 'a.ts#lit']));
  assert.deepEqual([await editor.codes('a.ts'), await editor.codes('a.json'), await editor.codes('other.ts')], [[], [], undefined]);
  await editor.change('a.ts', source('u32'));
  assert.deepEqual(await editor.codes('a.json'), ['type-mismatch']);
  const target = await editor.ask('definition', 'a.json', { position: { line: 1, character: 5 } });
  assert.deepEqual([target.uri, target.range.start.character], [editor.uri('a.ts'), source('u32').indexOf('@location')]);
});

test('a change with half a surrogate pair is taken', async t => {
  const editor = await start(t, { 'a b.wgsl': shader('f32') });
  await editor.open('a.json', naming('a b.wgsl'));
  await editor.change('a.json', document.replace('😀', '\ud83d\\\\'));
  assert.equal((await editor.diagnostics('a.json'))[0].range.start.character, line.indexOf('2,') + 1);
});

test('fixes have the form that the client takes', async t => {
  const text = naming('a b.wgsl').replace('float32x2', 'float32x22');
  async function fixes(capabilities) {
    const editor = await start(t, { 'a b.wgsl': shader('f32') }, capabilities);
    await editor.open('a.json', text);
    const diagnostics = await editor.diagnostics('a.json');
    return [editor, ...await editor.ask('codeAction', 'a.json', { range: diagnostics[0].range, context: { diagnostics } })];
  }
  const codeActionLiteralSupport = { codeActionKind: { valueSet: ['quickfix'] } };
  const [, plain] = await fixes({ textDocument: { codeAction: { codeActionLiteralSupport } } });
  const [, preferred] = await fixes({ textDocument: { codeAction: { codeActionLiteralSupport, isPreferredSupport: true } } });
  assert.deepEqual([plain.title, 'isPreferred' in plain, 'isPreferred' in preferred], ['Change to "float32x2"', false, true]);
  const [unable, none] = await fixes({ textDocument: { codeAction: {} } });
  assert.deepEqual([unable.offers.codeActionProvider, none], [false, undefined]);

  const [editor, command] = await fixes({ textDocument: { codeAction: {} }, workspace: { applyEdit: true } });
  assert.deepEqual(editor.offers.executeCommandProvider.commands, [command.command]);
  const applied = new Promise(done => editor.connection.onRequest('workspace/applyEdit', done));
  await editor.connection.sendRequest('workspace/executeCommand', command);
  assert.deepEqual(Object.values((await applied).edit.changes), Object.values(plain.edit.changes));
});

const frame = body => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
const message = fields => frame(JSON.stringify({ jsonrpc: '2.0', ...fields }));

test('changes that are queued are merged, and published before any answer', () => {
  const path = folder({ 'a b.wgsl': shader('f32') });
  const textDocument = { uri: pathToFileURL(join(path, 'a.json')).href };
  const edit = version => message({ method: 'textDocument/didChange', params: { textDocument: { ...textDocument, version }, contentChanges: [{ text: document }] } });
  writeFileSync(join(path, 'input'), [
    message({ id: 1, method: 'initialize' }), message({ method: 'textDocument/didOpen', params: { textDocument: { ...textDocument, version: 1, text: '' } } }),
    edit(2), message({ method: 'workspace/didChangeWatchedFiles', params: { changes: Array(500).fill(textDocument) } }), edit(3), message({ id: 2, method: 'nonsense' }), edit(4), edit(5),
  ].join(''));
  const { stdout } = run(['-c', '"$0" lsp < input', executable], { command: 'sh', cwd: path });
  const replies = stdout.split(/Content-Length: \d+\r\n\r\n/).slice(1).map(body => JSON.parse(body));
  assert.deepEqual(replies.map(reply => reply.id ?? `version ${reply.params.version}`), [1, 'version 3', 2, 'version 5']);
});

test('malformed messages get an error, and the server goes on', () => {
  const input = [
    message({ id: 1, method: 'shutdown' }), message({ id: 2, method: 'initialize' }), frame('{'), frame('['.repeat(1e5)), frame('7'),
    'Content-Length: x\r\n\r\n{}', message({ id: 3, method: 'nonsense' }), 'Content-Length: 99999999999\r\n\r\n', message({ id: 4, method: 'textDocument/hover', params: [] }),
    message({ method: 'textDocument/didOpen', params: { textDocument: 5 } }), message({ id: 'last', method: 'shutdown' }), message({ method: 'exit' }),
  ].join('');
  const result = run(['lsp'], { input });
  const replies = result.stdout.split(/Content-Length: \d+\r\n\r\n/).slice(1).map(body => JSON.parse(body));
  assert.deepEqual(replies.map(reply => [reply.id, reply.error?.code ?? 0]), [
    [1, -32002], [2, 0], [null, -32700], [null, -32700], [null, -32600], [null, -32700], [3, -32601], [null, -32600], [4, -32602], ['last', 0],
  ]);
  assert.equal(result.status, 0);
});

test("a document's buffer files are left to the command, and the rest of it is checked", async t => {
  const editor = await start(t, {});
  const drawing = size => JSON.stringify({ buffers: [], draws: [{ indexBuffer: { file: 'not built.bin', bufferSize: 12, size, format: 'uint16' }, indexCount: 3 }] });
  await editor.open('a.pipeline.json', drawing(6));
  assert.deepEqual(await editor.codes('a.pipeline.json'), []);
  await editor.change('a.pipeline.json', drawing(4));
  assert.deepEqual(await editor.codes('a.pipeline.json'), ['draw-out-of-bounds']);
});

const feeding = (module, format) => JSON.stringify({ module, buffers: [{ arrayStride: 16, attributes: [{ shaderLocation: 0, offset: 0, format }] }] });

test('a shader is checked against the closed documents of the workspace, as they come and go', async t => {
  const editor = await start(t, { 's.wgsl': shader('vec3f'), 'deep/a.pipeline.json': feeding('../s.wgsl', 'float32x3'), 'node_modules/b.pipeline.json': '{' }, {}, true);
  await editor.open('s.wgsl', shader('vec3f'));
  assert.deepEqual(await editor.codes('s.wgsl'), []);
  assert.equal(await editor.codes('node_modules/b.pipeline.json'), undefined);
  await editor.change('s.wgsl', shader('vec3u'));
  assert.deepEqual([await editor.codes('deep/a.pipeline.json'), await editor.codes('s.wgsl')], [['type-mismatch'], ['type-mismatch']]);

  rmSync(join(editor.path, 'deep'), { recursive: true });
  await editor.changedOnDisk('deep');
  assert.deepEqual([await editor.codes('deep/a.pipeline.json'), await editor.codes('s.wgsl')], [[], []]);
  writeFileSync(join(editor.path, 'new.json'), feeding('s.wgsl', 'sint32'));
  await editor.changedOnDisk('new.json');
  assert.match((await editor.diagnostics('s.wgsl'))[0].message, /^new.json: /);
});

test('a part is checked with the rest of its module, and a shader for a preprocessor gets one notice', async t => {
  const part = '@vertex fn vs(in: In) -> @builtin(position) vec4f {}';
  const editor = await start(t, { 'common.wgsl': 'struct In { @location(0) p: vec3f }', 'part.wgsl': part, 'a.pipeline.json': feeding(['common.wgsl', 'part.wgsl'], 'float32x3') }, {}, true);
  await editor.open('part.wgsl', part);
  assert.deepEqual(await editor.codes('part.wgsl'), []);
  await editor.open('raw.wgsl', `#import lights\n#ifdef A\n${part}`);
  assert.deepEqual((await editor.diagnostics('raw.wgsl')).map(({ code, severity }) => [code, severity]), [['partial-shader', 3]]);
});

test('hover tells of members, structs and vertex inputs, also in a source file', async t => {
  const wgsl = 'struct U { time: f32, tint: vec4f } @vertex fn vs(@location(0) at: vec3f) -> @builtin(position) vec4f {}';
  const source = `const char* code = "\\n${wgsl}";`;
  const editor = await start(t, { 's.wgsl': wgsl, 's.cpp': source, 'a.pipeline.json': feeding('s.wgsl', 'unorm8x2'), 'b.pipeline.json': feeding('s.cpp#code', 'unorm8x2') }, {}, true);
  for (const [name, text] of [['s.wgsl', wgsl], ['s.cpp', source]]) {
    await editor.open(name, text);
    const at = word => ({ position: { line: 0, character: text.indexOf(word) } });
    const hover = async word => (await editor.ask('hover', name, at(word))).contents.value;
    assert.match(await hover('tint'), /offset 16, size 16.*\n12 bytes of padding before/);
    assert.match(await hover('U {'), /time[^]*tint/);
    assert.match(await hover('at:'), /fed in .\.pipeline\.json[^]*unorm8x2, bytes 0-1/);
    assert.match((await editor.connection.sendRequest('vertexlint/byteMap', { textDocument: { uri: editor.uri(name) }, ...at('tint') })).svg, /<svg[^]*tint/);
  }
});

test('one fix that settles two diagnostics is offered once', async t => {
  const editor = await start(t, {});
  await editor.open('a.json', '{"arrayStride": 3, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32x3"}]}');
  assert.equal((await editor.codes('a.json')).length, 2);
  const actions = await editor.ask('codeAction', 'a.json', { range: { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } }, context: { diagnostics: [] } });
  assert.equal(new Set(actions.map(action => JSON.stringify(action.edit))).size, actions.length);
});
