// Prints how many everyday mistakes are caught and mended. See docs/mistakes.md.
// Usage: VERTEXLINT=path/to/vertexlint node tests/mistakes/rates.js LAYOUTS.jsonl [--kinds]
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { kinds, parseLayouts, settings, trial } from './mistakes.js';

const { positionals, values } = parseArgs({ allowPositionals: true, options: { kinds: { type: 'boolean' } } });
if (positionals.length !== 1) throw new Error('give one file, with a layout on each line');
const layouts = parseLayouts(readFileSync(positionals[0], 'utf8'));
const trials = Object.values(settings).map(setting => trial(layouts, setting));

function share(results, outcome) {
  const count = results.filter(result => result[outcome]).length;
  return results.length === 0 ? '-' : `${(100 * count / results.length).toFixed(1)}% (${count} of ${results.length})`;
}

const accepted = results => results.filter(result => result.kind && result.accepted);
const diagnosed = results => results.filter(result => result.kind && result.caught);
const printRow = (title, cell) => console.log(`| ${[title, ...trials.map(cell)].join(' | ')} |`);

console.log(`| ${layouts.length} layouts | ${Object.keys(settings).join(' | ')} |`);
printRow('---', () => '---');
printRow('False alarms on the unchanged layouts', results => results.filter(result => !result.kind && result.caught).length);
printRow('Mistakes that WebGPU accepts, caught', results => share(accepted(results), 'caught'));
printRow('The first fix restores what the shader received', results => share(diagnosed(results), 'restored'));
printRow('One mistake reads as one cause', results => share(diagnosed(results), 'oneCause'));
printRow('Safe fixes that do not restore it', results => results.filter(result => result.wronglySafe).length);
for (const kind of values.kinds ? kinds : []) {
  const ofKind = results => results.filter(result => result.kind === kind);
  printRow(`${kind}: caught`, results => share(accepted(ofKind(results)), 'caught'));
  printRow(`${kind}: restored`, results => share(diagnosed(ofKind(results)), 'restored'));
}
