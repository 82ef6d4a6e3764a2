// Each kind of everyday mistake, in every place, on the layouts in tests/cases/layouts.jsonl.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, run } from '../support/command.js';
import { kinds, parseLayouts, settings, trial } from './mistakes.js';

const layouts = parseLayouts(readFileSync(join(root, 'tests/cases/layouts.jsonl'), 'utf8'));
const alone = trial(layouts, settings.alone);
const withStruct = trial(layouts, settings['with the struct']);

const assertAll = (results, holds) => assert.deepEqual(results.filter(result => !holds(result)).map(({ text }) => text), []);

test('a working layout gets no diagnostic', () => {
  assertAll([...alone, ...withStruct].filter(result => !result.kind), result => !result.caught);
});

for (const kind of kinds) {
  const ofKind = results => results.filter(result => result.kind === kind);

  test(`${kind}: one cause, and no safe fix that is wrong`, () => {
    assert.ok(ofKind(alone).length > 0);
    assertAll(ofKind([...alone, ...withStruct]), result => result.oneCause && !result.wronglySafe);
  });

  // Only a struct that says `per_instance`, or a draw, shows the step mode. tests/rules has both.
  if (kind === 'stepMode forgotten') continue;

  test(`${kind}: with the struct, it is caught and the first fix restores the layout`, () => {
    assertAll(ofKind(withStruct), result => result.restored);
  });

  // Where there is padding, several layouts would do.
  test(`${kind}: alone, the first fix restores a packed layout if anything is reported`, () => {
    assertAll(ofKind(alone).filter(result => result.caught && !/particles/.test(result.source)), result => result.restored);
  });
}

test('alone, labels give away every swap of locations', () => {
  assertAll(alone.filter(result => result.kind === 'locations swapped'), result => result.restored);
});

test('rates.js prints the table for a file of layouts', () => {
  const { stdout } = run(['tests/mistakes/rates.js', 'tests/cases/layouts.jsonl'], { command: process.execPath, cwd: root });
  const accepted = alone.filter(result => result.kind && result.accepted);
  assert.ok(stdout.includes(`(${accepted.filter(result => result.caught).length} of ${accepted.length})`), stdout);
});
