// Holds the manual to the product.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { executable, folder, root, run } from '../support/command.js';
import { compile, compilers, webGpuHeaders } from '../support/compilers.js';

const read = path => readFileSync(join(root, path), 'utf8');
const pages = ['README.md', ...readdirSync(join(root, 'docs')).filter(name => name.endsWith('.md')).map(name => `docs/${name}`)];
// Some commands write files, so they all run in a copy.
const examples = folder();
cpSync(join(root, 'examples'), examples, { recursive: true });
const cwd = join(examples, 'documents');
const env = { ...process.env, PATH: `${dirname(executable)}:${process.env.PATH}` };
const squeezed = text => text.replace(/\s+/g, '');

function filesIn(path) {
  if (path.endsWith('node_modules')) return [];
  return statSync(join(root, path)).isDirectory() ? readdirSync(join(root, path)).flatMap(name => filesIn(join(path, name))) : [path];
}
const scripts = ['examples', 'tests', '.ci'].flatMap(filesIn).filter(path => !/\.([ch]|[ch]pp|json|jsonl)$/.test(path)).map(read).join('');
const assertTested = text => assert.ok(squeezed(filesIn('tests/rules').map(read).join('')).includes(squeezed(text)), `no test has:\n${text}`);
const linesOf = text => `\n${text.trim().split('\n').map(line => line.trim()).join('\n')}\n`;

/** What the build compiles: its commands, and the lists of sources that it compiles as one. */
function compiledText() {
  const unity = join(dirname(executable), 'tests/CMakeFiles/unit_tests.dir/Unity');
  return [join(dirname(executable), 'compile_commands.json'), ...readdirSync(unity).filter(name => name.endsWith('.cxx')).map(name => join(unity, name))]
    .map(path => readFileSync(path, 'utf8')).join('');
}

const noHeader = 'it needs a copy of webgpu.h, which VERTEXLINT_WEBGPU_HEADERS names';

/** The comment before a block names the file that it is from. A blank line parts pieces from different places in it. */
function quotation(block, comment, context) {
  const path = comment?.match(/^from (\S+)$/)?.[1];
  assert.ok(path, `no comment says where this is from:\n${block}`);
  for (const piece of block.split('\n\n')) assert.ok(linesOf(read(path)).includes(linesOf(piece)), `${path} does not have:\n${piece}`);
  if (!/\.(c|cpp)$/.test(path) || scripts.includes(`/${path}`)) return;
  if (/<webgpu.h>|wgpu_device/.test(read(path)) && !process.env.WGPU_NATIVE_PROBE) return context.skip('it needs wgpu-native, which VERTEXLINT_WGPU names');
  assert.ok(compiledText().includes(`/${path}`), `${path} is not compiled`);
}

/** A compiler's real message, with lines broken to fit the page. */
function compileError(block, comment, context) {
  const [, clang, path] = comment.match(/^(Clang )?error of (\S+)$/);
  const { cxx, name } = compilers[clang ? 1 : 0];
  if (!cxx || webGpuHeaders.length === 0) return context.skip(cxx ? noHeader : `${name} is not installed`);
  if (!readFileSync(webGpuHeaders[0], 'utf8').includes('WGPU_STRLEN')) return context.skip('it needs a webgpu.h of 2024 or later');
  const { stderr } = compile(cxx, basename(path), read(path), ['-fsyntax-only', `-I${dirname(webGpuHeaders[0])}`]);
  assert.ok(squeezed(stderr).includes(squeezed(block)), stderr);
}

const checks = {
  console(block) {
    for (const [, line, output] of block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      assert.equal(run(['-c', `exec 2>&1; ${line}`], { command: 'sh', cwd, env }).stdout, output, line);
    }
  },
  jsonc(block) { assert.equal(run(['check', '--quiet', '-'], { cwd, input: block }).stdout, ''); },
  sh(block) {
    for (const line of block.trim().split('\n')) assert.ok(scripts.includes(line.replace(/ +#.*/, '')), `no script runs: ${line}`);
  },
  ...Object.fromEntries(['c', 'cpp', 'cmake', 'js', 'json', 'lua', 'elisp'].map(language => [language, quotation])),
  text: (block, comment, context) => comment && compileError(block, comment, context),
};

for (const page of pages) {
  test(page, context => {
    const text = read(page);
    for (const [, comment, language, block] of text.matchAll(/^(?:<!-- ([^\n]*) -->\n)?```(\w*)\n(.*?)^```$/gms)) {
      // The unit tests run the examples of the rules.
      if (page !== 'docs/rules.md') checks[language](block, comment, context);
      else if (language === 'cpp') block.split('\n\n').forEach(assertTested);
    }
    for (const [, path, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      assert.ok(existsSync(join(root, target)), target);
      if (anchor) assert.match(read(target), new RegExp(`^#+ ${anchor.replaceAll('-', '[ -]')}$`, 'mi'));
    }
  });
}

test('the rule reference is what explain prints', () => {
  const names = run(['explain']).stdout.match(/^\S+/gm);
  assert.ok(read('docs/rules.md').endsWith(`\n\n${run(['explain', ...names]).stdout}`));
});

test('the picture is what show draws', () => {
  assert.equal(read('docs/byte-map.svg'), run(['show', '--format', 'svg', 'instanced.pipeline.json'], { cwd }).stdout);
});
