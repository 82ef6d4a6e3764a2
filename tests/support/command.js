// Runs the command that $VERTEXLINT names, in folders that are removed at exit.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const executable = resolve(process.env.VERTEXLINT ?? join(root, 'build/release/vertexlint'));

const folders = [];
process.on('exit', () => folders.forEach(path => rmSync(path, { recursive: true, force: true })));

/** A new folder with these files. A value that is no string or buffer is written as JSON. */
export function folder(files = {}) {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'vertexlint-')));
  folders.push(path);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
  return path;
}

export function run(args, { command = executable, ...options } = {}) {
  const result = spawnSync(command, args, { encoding: 'utf8', maxBuffer: 1 << 30, ...options });
  if (result.error && result.error.code !== 'EPIPE') throw result.error;
  if (result.status === 99 || result.status === 66) throw new Error(`a sanitizer stopped the command: ${result.stderr}`);
  return result;
}

/** Runs a line of the shell, in which the word `vertexlint` is the command. */
export const shell = (line, cwd) => run(['-c', line.replaceAll('vertexlint ', '"$0" '), executable], { cwd, command: 'sh' });

/** For a test's `skip`: the reason if this program is not installed, and otherwise false. */
export const lacks = command => spawnSync(command, ['--version']).status !== 0 && `it needs ${command}`;

/** Each document's entry in the JSON report. */
export function checkAll(documents, command = executable) {
  const names = documents.map((_, index) => `${index}.json`);
  const cwd = folder(Object.fromEntries(documents.map((document, index) => [names[index], document])));
  const result = run(['check', '--format', 'json', ...names], { cwd, command });
  rmSync(cwd, { recursive: true });
  if (result.status !== 0 && result.status !== 1) throw new Error(`vertexlint failed: ${result.signal ?? result.stderr}`);
  return JSON.parse(result.stdout).files;
}

export const rulesOf = file => file.diagnostics.map(diagnostic => diagnostic.rule);
