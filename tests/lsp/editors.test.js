// Opens a faulty document in real editors, set up as the manual says.
import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { executable, folder, lacks, root, run } from '../support/command.js';

const before = '{ "label": "é😀", "arrayStride": ';
const name = 'a b/é.pipeline.json';

function edit(command, args) {
  const cwd = folder({ [name]: `// 😀\r\n${before}14, "attributes": [] }\r\n`, 'a.cpp': 'const char* code = "@vertex fn vs(@location(0) p: vec5f) -> @builtin(position) vec4f {}";' });
  const env = { ...process.env, HOME: cwd, LANG: 'C.UTF-8', PATH: `${dirname(executable)}:${process.env.PATH}` };
  const { stdout, stderr } = run(args, { command, cwd, env, timeout: 60000 });
  return stdout + stderr;
}

const hasCurrentNeovim = !lacks('nvim') && !/^NVIM v0\.\d\./.test(run(['--version'], { command: 'nvim' }).stdout);

test('Neovim marks the fault, also in a source file', { skip: !hasCurrentNeovim && 'it needs Neovim 0.10 or later' }, () => {
  const show = 'lua vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end); local d = vim.diagnostic.get(0)[1]; print(d.code, vim.fn.getline(d.lnum + 1):sub(d.col + 1, d.end_col))';
  const marked = file => edit('nvim', ['--headless', '-u', join(root, 'examples/editors/neovim.lua'), file, '-c', show, '-c', 'qa!']);
  assert.match(marked(name), /^stride-alignment 14$/m);
  assert.match(marked('a.cpp'), /^invalid-shader vec5f$/m);
});

test('Emacs marks the fault', { skip: lacks('emacs') }, () => {
  const show = `(progn (find-file "${name}") (run-hooks 'post-command-hook)
    (dotimes (_ 300) (unless (flymake-diagnostics) (accept-process-output nil 0.1) (flymake-start)))
    (let ((d (car (flymake-diagnostics))))
      (message "marked %s" (buffer-substring-no-properties (flymake-diagnostic-beg d) (flymake-diagnostic-end d)))))`;
  assert.match(edit('emacs', ['--batch', '-f', 'package-initialize', '-l', join(root, 'examples/editors/emacs.el'), '--eval', show]), /^marked 14$/m);
});
