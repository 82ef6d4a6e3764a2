// Runs a small suite through the same CMake code as the real one.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { folder, root, run } from '../support/command.js';

const script = body => `import { test } from 'node:test'; test('fine', () => {}); ${body}`;
const skipped = "test('flies', { skip: 'it needs wings' }, () => {});";
const cwd = folder({
  'passes.mjs': script(''),
  'skips.mjs': script(skipped),
  'fails.mjs': script(`${skipped} test('falls', () => { throw new Error(); });`),
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.25)
    project(suite NONE)
    enable_testing()
    include("${join(root, 'tests/skips.cmake')}")
    add_skipped_test(absent "it needs a library")
    foreach(name passes skips fails)
      add_test(NAME \${name} COMMAND "${process.execPath}" "${join(root, 'tests/support/run-script.js')}" \${name}.mjs)
      watch_for_skips(\${name})
    endforeach()`,
});

function outcomes(strict) {
  assert.equal(run(['.', `-DVERTEXLINT_STRICT_TESTS=${strict}`], { cwd, command: 'cmake' }).status, 0);
  const { stdout } = run(['--verbose'], { cwd, command: 'ctest', env: { PATH: process.env.PATH } });
  assert.match(stdout, /absent: it needs a library/);
  assert.match(stdout, /skips.mjs: flies: it needs wings/);
  return [...stdout.matchAll(/Test #\d: (\w+) [. *]+(\w+)/g)].map(([, name, outcome]) => `${name} ${outcome}`);
}

test('a skip shows with its reason, and hides no failure', () => {
  assert.deepEqual(outcomes('OFF'), ['absent Skipped', 'passes Passed', 'skips Skipped', 'fails Failed']);
});

test('a skip fails in the strict mode', () => {
  assert.deepEqual(outcomes('ON'), ['absent Failed', 'passes Passed', 'skips Failed', 'fails Failed']);
});
