// Holds the manual to the product.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { executable, root, run } from '../support/command.js';
import { compile, compilers, webGpuHeaders } from '../support/compilers.js';

const read = path => readFileSync(join(root, path), 'utf8');
const pages = ['README.md', ...readdirSync(join(root, 'docs')).filter(name => name.endsWith('.md')).map(name => `docs/${name}`)];
const cwd = join(root, 'examples/documents');
const env = { ...process.env, PATH: `${dirname(executable)}:${process.env.PATH}` };
const squeezed = text => text.replace(/\s+/g, '');

function filesIn(path) {
  if (path.endsWith('node_modules')) return [];
  return statSync(join(root, path)).isDirectory() ? readdirSync(join(root, path)).flatMap(name => filesIn(join(path, name))) : [path];
}
const testedText = squeezed(['examples', 'tests', '.ci'].flatMap(filesIn).map(read).join(''));
const assertTested = text => assert.ok(testedText.includes(squeezed(text)), `no example or test has:\n${text}`);

const checks = {
  console(block) {
    for (const [, line, output] of block.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      assert.equal(run(['-c', `exec 2>&1; ${line}`], { command: 'sh', cwd, env }).stdout, output, line);
    }
  },
  jsonc(block) { assert.equal(run(['check', '--quiet', '-'], { cwd, input: block }).stdout, ''); },
  sh(block) {
    for (const line of block.trim().split('\n')) assertTested(line.replace(/ +#.*/, ''));
  },
  // A blank line parts pieces that may come from different places.
  cpp: block => block.split('\n\n').forEach(assertTested),
  cmake: block => block.split('\n\n').forEach(assertTested),
  json: assertTested,
  lua: assertTested,
  elisp: assertTested,
  text() {},
};

for (const page of pages) {
  test(page, () => {
    const text = read(page);
    for (const [, language, block] of text.matchAll(/^```(\w*)\n(.*?)^```$/gms)) {
      // The unit tests run the examples of the rules.
      if (page !== 'docs/rules.md' || language === 'cpp') checks[language](block);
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
