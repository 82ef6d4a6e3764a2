// Drives the server with the protocol library that VS Code's client is built on.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import lsp from 'vscode-languageserver-protocol/node';
import { executable, folder, run } from '../support/command.js';

const shader = type => `// é\r\n@vertex fn vs(/* 😀 */ @location(0) größe: ${type}) -> @builtin(position) vec4f {}`;
const line = '  { "label": "é😀", "shaderLocation": 0, "offset": 2, "format": "float32x2" }';
const document = `{ "module": "a b.wgsl", "buffers": [{ "arrayStride": 12, "attributes": [\r\n${line}\r\n] }] }`;

async function start(t, files, capabilities = {}) {
  const path = join(folder(Object.fromEntries(Object.entries(files).map(([name, text]) => [`é 😀/${name}`, text]))), 'é 😀');
  const server = spawn(executable, ['lsp']);
  const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
  const published = new Map();
  connection.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => published.set(uri, diagnostics));
  connection.listen();
  t.after(() => {
    connection.dispose();
    server.kill();
  });
  await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities });

  const uri = name => pathToFileURL(join(path, name)).href;
  const ask = (method, name, params) => connection.sendRequest(`textDocument/${method}`, { textDocument: { uri: uri(name) }, ...params });
  const tell = (method, name, more, params) => connection.sendNotification(`textDocument/${method}`, { textDocument: { uri: uri(name), ...more }, ...params });
  return {
    path, uri, ask, tell, connection,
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

test('malformed messages get an error, and the server goes on', () => {
  const frame = body => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
  const message = fields => frame(JSON.stringify({ jsonrpc: '2.0', ...fields }));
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
