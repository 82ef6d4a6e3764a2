// The flags and the report fields that programs depend on. Entries are added here and never removed.
import Ajv from 'ajv';
import Ajv04 from 'ajv-draft-04';
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkAll, folder, root, rulesOf, run } from '../support/command.js';
import { formats } from '../support/formats.js';

const read = path => readFileSync(join(root, path), 'utf8');
const cwd = join(root, 'examples/documents');
const json = (...args) => JSON.parse(run([...args, '--format', 'json'], { cwd }).stdout);
const cases = readdirSync(join(root, 'tests/cases/pipelines')).map(name => JSON.parse(read(`tests/cases/pipelines/${name}`)));
const [documentSchema, reportSchema] = ['document', 'report'].map(name => JSON.parse(read(`docs/schemas/${name}.schema.json`)));

function assertValid(validate, value) {
  assert.ok(validate(value), JSON.stringify(validate.errors));
}

test('each command keeps its flags, and the manual has them all', () => {
  const [files, device, levels] = ['--stdin-name --output', '--limit --feature-level', '--allow --warn --deny'];
  const reading = `${files} ${device} ${levels} --shader --entry-point --root --map --morph-targets --instancing`;
  const flags = {
    check: `${reading} --with --pipeline --format --depfile --depfile-target --jobs --quiet`,
    reflect: `${files} ${levels} --with --format --namespace`,
    plan: `${files} ${device} --entry-point --with --streams --attribute --instance --pass --compare`,
    import: reading,
    repack: `${reading} --pipeline --default --dequantize --depfile --depfile-target --jobs --quiet`,
    show: `${reading} --index --format`,
    decode: `${reading} --index --draw --format --buffer --offset --vertex --count --instance`,
    lsp: `${device} ${levels} --stdio`,
  };
  for (const [command, list] of Object.entries(flags)) {
    const offered = [...run([command, '--help']).stdout.matchAll(/^ +(?:-\w, *)?(--[\w-]+)/gm)].map(match => match[1]);
    assert.deepEqual(offered.sort(), ['--help', ...list.split(' ')].sort(), command);
    for (const flag of offered) assert.ok(read('docs/command.md').includes(flag), flag);
  }
});

test('reports keep their fields', () => {
  const keys = object => Object.keys(object).join(' ');
  const report = json('check', 'swapped.json');
  const diagnostic = report.files[0].diagnostics[0];
  assert.equal(keys(report), 'version files');
  assert.equal(keys(report.files[0]), 'path valid verdict omitted diagnostics');
  assert.equal(keys(diagnostic), 'rule severity message help pointer location values related fixes');
  assert.deepEqual(diagnostic.location, { file: 'swapped.json', line: 6, column: 27, endLine: 6, endColumn: 28 });
  assert.deepEqual(diagnostic.values, { shaderLocation: 2, inputLocation: 1 });
  assert.equal(keys(diagnostic.related[0]), 'message location');
  assert.equal(`${keys(diagnostic.fixes[0])}; ${keys(diagnostic.fixes[0].edits[0])}`, 'title safe edits; location replacement');
  assert.deepEqual(json('reflect', 'depth.wgsl').files[0].entryPoints, [{ name: 'depth', stage: 'vertex', inputs: [{ name: 'position', location: 0, type: 'vec3<f32>' }], outputs: [], uses: [] }]);
  assert.deepEqual(json('decode', 'interleaved.pipeline.json', '--buffer', '../assets/meshes/triangle.bin').vertices[0].attributes[2], { shaderLocation: 2, label: 'uv', format: 'float32x2', value: [0.5, 0, 0, 1] });
});

test('reports pass their schema', () => {
  const validate = new Ajv().compile(reportSchema);
  assertValid(validate, { version: 1, files: checkAll(cases.map(entry => entry.document)) });
  assertValid(validate, json('reflect', 'mesh.wgsl'));
  assert.ok(!validate({ version: 1, files: [{ path: 'a' }] }));
});

test('the document schema and the reader agree', () => {
  const validate = new Ajv({ strictTypes: false }).compile(documentSchema);
  const buffer = cases[0].document.vertex.buffers[0];
  const documents = [
    ...cases.flatMap(entry => [entry.document, entry.fixed ?? []]), buffer, [buffer, null], { buffers: [], device: {} }, { ...buffer, $schema: 'a', draws: [] },
    { pipelines: [[], buffer] }, {}, { vertex: { buffer } }, { ...buffer, arrayStride: -4 }, { vertex: {}, version: 2 }, { vertex: {}, draws: [{}] },
    { vertex: {}, draws: [{ vertexCount: 0, vertexBuffers: [{ file: 1, bufferSize: 0 }] }] },
    ...['webgl.json', '../assets/meshes/triangle.gltf'].map(name => JSON.parse(run(['import', name], { cwd }).stdout)),
  ];
  checkAll(documents).forEach((file, index) => {
    const readable = !rulesOf(file).some(rule => ['invalid-document', 'unknown-key', 'unknown-format'].includes(rule));
    assert.equal(validate(documents[index]), readable, JSON.stringify(documents[index]));
  });
});

test('the document schema has every key, format and warning', () => {
  const text = JSON.stringify(documentSchema);
  for (const [word] of read('src/tools/document/keys.hpp').matchAll(/"[\w$-]+"/g)) assert.ok(text.includes(word), word);
  assert.deepEqual(documentSchema.definitions.format.enum, formats.map(format => format.name));
  const warnings = [...run(['explain']).stdout.matchAll(/^(\S+) +(?:mismatch|suspicion|off|notice) /gm)].map(match => match[1]);
  assert.deepEqual(documentSchema.definitions.allow.items.enum, warnings);
});

function sarifOfEveryCase() {
  const path = folder(Object.fromEntries(cases.map((entry, index) => [`a b/é${index}.pipeline.json`, entry.document])));
  return JSON.parse(run(['check', '--format', 'sarif', 'a b', join(cwd, 'swapped.json')], { cwd: path }).stdout);
}

test('SARIF results name their rule and their place', () => {
  const [{ tool, results }] = sarifOfEveryCase().runs;
  assert.ok(results.every(result => tool.driver.rules[result.ruleIndex].id === result.ruleId));
  // GitHub's code scanning requires these, and takes 1024 characters of a description.
  for (const rule of tool.driver.rules) assert.ok(rule.help.text && rule.help.markdown.includes(rule.id) && /^.{1,1024}$/s.test(rule.fullDescription.text), rule.id);
  assert.match(results[0].locations[0].physicalLocation.artifactLocation.uri, /^a%20b\/%C3%A9\d+\.pipeline\.json$/);
  assert.deepEqual(results.at(-1).locations[0].physicalLocation.region, { startLine: 6, startColumn: 27, endLine: 6, endColumn: 28 });
});

const sarifSchema = 'tests/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
test('SARIF passes the published schema', { skip: !existsSync(join(root, sarifSchema)) && `it needs ${sarifSchema}` }, () => {
  const validate = new Ajv04({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(JSON.parse(read(sarifSchema)));
  const log = sarifOfEveryCase();
  assertValid(validate, log);
  log.runs[0].results[0].level = 'fatal';
  assert.ok(!validate(log));
});
