// Compiles each case of fits.cpp, and requires one short error that says the right things on the case's own line.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from '../support/command.js';
import { compile, testWithEachCompiler, webGpuHeaders } from '../support/compilers.js';

const errorsIn = text => text.split('\n').filter(line => /: (fatal )?error: /.test(line));
/** Clang spells a name as a list of characters, and both compilers have underscores in identifiers. */
const readable = text => text.replace(/', '/g, '').replaceAll('_', ' ');

const source = readFileSync(join(root, 'tests/compile_errors/fits.cpp'), 'utf8');
const lines = source.split('\n');
const cases = lines.flatMap((line, index) => {
  const [, number, words] = line.match(/^\/\/ case (\d+): (.*)/) ?? [];
  return number ? [{ number, words, line: lines.findIndex((later, at) => at > index && !later.startsWith('//')) + 1 }] : [];
});

testWithEachCompiler('a mistake is one error that names its cause, and its twin compiles', (compiler, context) => {
  if (webGpuHeaders.length === 0) return context.skip('it needs a copy of webgpu.h, which VERTEXLINT_WEBGPU_HEADERS names');
  const flags = ['-fsyntax-only', '-Wshadow', '-Wconversion', `-I${dirname(webGpuHeaders[0])}`];
  assert.equal(compile(compiler.cxx, 'fits.cpp', source, [...flags, '-fsanitize=undefined']).stderr, '');
  assert.equal(cases.length, 15);
  for (const { number, words, line } of cases) {
    const { stderr } = compile(compiler.cxx, 'fits.cpp', source, [...flags, `-DCASE=${number}`]);
    // Clang adds an error of its own for the variable that a failed consteval call was to initialise, and says why in a note.
    const errors = errorsIn(stderr).filter(error => !error.includes('must be initialized by a constant'));
    const told = errors[0]?.includes('consteval') ? stderr : errors[0];
    assert.ok(errors.length === 1 && stderr.split('\n').length < 40, `case ${number}:\n${stderr}`);
    assert.match(readable(told), new RegExp(words.split(' ').map(readable).join('.*')), `case ${number}`);
    if (!words.includes('constexpr')) assert.ok(errors[0].startsWith(`fits.cpp:${line}:`), errors[0]);
  }
});

testWithEachCompiler('a C++20 header in C++17 gives one error, which points to the C header', compiler => {
  // These need nothing of C++20, or need another library first.
  const plain = ['catch2', 'glm', 'gtest'].map(name => `${name}.hpp`);
  for (const header of readdirSync(join(root, 'include/vertexlint')).filter(name => name.endsWith('.hpp') && !plain.includes(name))) {
    const errors = errorsIn(compile(compiler.cxx, 'old.cpp', `#include <vertexlint/${header}>`, ['-fsyntax-only', '-std=c++17']).stderr);
    assert.deepEqual(errors.map(error => error.includes('vertexlint/vertexlint.h')), [true], header);
  }
});
