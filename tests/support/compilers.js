// Compiles C and C++ against the project's headers, with GCC and with Clang.
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';
import { executable, folder, root, run } from './command.js';

const find = names => names.find(name => process.env.PATH.split(delimiter).some(path => existsSync(join(path, name))));

/** One of the two is the compiler of the build. */
export const compilers = [
  { name: 'GCC', cxx: /\/g\+\+[^/]*$/.test(process.env.CXX) ? process.env.CXX : find(['g++']) },
  { name: 'Clang', cxx: /clang[^/]*$/.test(process.env.CXX) ? process.env.CXX : find(['clang++-14', 'clang++']) },
];

const fmt = process.env.FMT_LIBRARY ? [process.env.FMT_LIBRARY, `-Wl,-rpath,${dirname(process.env.FMT_LIBRARY)}`] : ['-lfmt'];

/** What links a program with the library that was built beside the command. */
export const library = [...['vertexlint', 'vertexlint_core'].map(name => join(dirname(executable), `src/lib${name}.a`)), ...fmt, '-lstdc++', '-lm', ...(process.env.VERTEXLINT_FLAGS ?? '').split(' ').filter(flag => flag.startsWith('-fsanitize'))];

/** The copies of webgpu.h that the build was told of. */
export const webGpuHeaders = (process.env.WEBGPU_HEADERS ?? '').split(delimiter).filter(path => path !== '');

export function testWithEachCompiler(title, body) {
  for (const compiler of compilers) test(`${title}, with ${compiler.name}`, { skip: !compiler.cxx && `${compiler.name} is not installed` }, context => body(compiler, context));
}

/** Compiles `text` as the file `name` in a folder of its own, which the result has as `cwd`. */
export function compile(command, name, text, flags = ['-fsyntax-only']) {
  const cwd = folder({ [name]: text });
  const standard = name.endsWith('.c') ? '-std=c99' : '-std=c++20';
  const result = run([standard, '-Wall', '-Wextra', '-Wpedantic', `-I${join(root, 'include')}`, name, ...flags], { command, cwd, env: { ...process.env, LC_ALL: 'C' } });
  return { ...result, cwd };
}
