// Usage: node tests/dawn/mutate.js [BUILD_FOLDER [RULE...]]
// Shows that the differential test can fail: breaks each rule that Dawn has in turn, in a copy of the headers, and
// requires a disagreement.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { folder, root } from '../support/command.js';
import { compare, judgedCases } from './compare.js';
import { mutants } from './mutants.js';

const [buildFolder = join(root, 'build/release'), ...chosen] = process.argv.slice(2);
const build = resolve(buildFolder);
const linkLine = readFileSync(join(build, 'src/CMakeFiles/vertexlint_command.dir/link.txt'), 'utf8');
const linkInputs = linkLine.trim().split(/\s+/).filter(word => /\.(o|a|so[.\d]*)$/.test(word));
const cases = await judgedCases(1, 0, 8000);

/** One source file is compiled again and linked first, so that its copies of the headers' code replace the library's. */
function disagreements([, header, from, to, source = 'core/model/findings'] = []) {
  const copy = folder();
  cpSync(join(root, 'include'), copy, { recursive: true });
  if (header) {
    const path = join(copy, `vertexlint/detail/${header}.hpp`);
    writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
  }
  const command = join(copy, 'mutant');
  const flags = ['-std=c++20', '-w', '-Wl,--allow-multiple-definition', `-I${copy}`];
  execFileSync('c++', [...flags, join(root, `src/${source}.cpp`), ...linkInputs, '-o', command], { cwd: join(build, 'src') });
  return compare(cases, command).filter(result => result.outcome === 'disagreement').length;
}

const unbroken = disagreements();
console.log(`no mutant: ${unbroken} disagreements`);
let failed = unbroken !== 0;
for (const mutant of mutants.filter(([rule]) => chosen.length === 0 || chosen.includes(rule))) {
  const count = disagreements(mutant);
  console.log(`${mutant[0]}: ${count} disagreements`);
  failed ||= count === 0;
}
process.exit(failed ? 1 : 0);
