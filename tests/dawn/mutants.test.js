// mutate.js is too slow for every run, so this keeps its list in step with the code.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, run } from '../support/command.js';
import { mutants } from './mutants.js';

test('each mutant finds the text that it replaces', () => {
  const lost = mutants.filter(([, header, from]) => !readFileSync(join(root, `include/vertexlint/detail/${header}.hpp`), 'utf8').includes(from));
  assert.deepEqual(lost, []);
});

test('each error that Dawn can give has a mutant', () => {
  const ours = /^(gltf-|webgl-|unevaluated-)|^(invalid-value|invalid-document|shader-not-found|type-not-found|input-limit)$/;
  const errors = [...run(['explain']).stdout.matchAll(/^(\S+) +refusal /gm)].map(match => match[1]);
  assert.ok(errors.length > 0);
  assert.deepEqual(errors.filter(rule => !ours.test(rule) && !mutants.some(([name]) => name === rule)), []);
});
