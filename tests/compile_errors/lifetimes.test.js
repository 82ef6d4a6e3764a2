import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/command.js';
import { compile, compilers, webGpuHeaders } from '../support/compilers.js';

const clang = compilers.find(({ name }) => name === 'Clang').cxx;

test('Clang warns of a result that outlives what it points into', { skip: !(clang && webGpuHeaders[0]) && 'it needs Clang and a copy of webgpu.h' }, () => {
  const source = readFileSync(join(root, 'tests/compile_errors/lifetimes.cpp'), 'utf8');
  const { status, stderr } = compile(clang, 'lifetimes.cpp', source, ['-fsyntax-only', `-I${dirname(webGpuHeaders[0])}`]);
  const marked = source.split('\n').flatMap((line, index) => (line.endsWith('// dangles') ? [index + 1] : []));
  const isCertain = line => !source.split('\n')[line - 1].endsWith('some versions see');
  assert.equal(status, 0, stderr);
  assert.deepEqual([...stderr.matchAll(/^lifetimes.cpp:(\d+):\d+: warning/gm)].map(match => Number(match[1])).filter(isCertain), marked, stderr);
});
