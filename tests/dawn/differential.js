// Usage: node tests/dawn/differential.js [--kind KIND]... [CASES [SEED]]
// Compares vertexlint's verdict with Dawn's on generated pipelines, and fails on any disagreement. The kinds are
// the keys of `generators` in compare.js.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const { values: { kind: kinds }, positionals } = parseArgs({ options: { kind: { type: 'string', multiple: true } }, allowPositionals: true });
const [count = 8000, seed = 1, first] = positionals.map(Number);
const batch = 4000;

// Dawn frees objects only when they are collected, so each batch gets a process of its own.
if (first !== undefined) {
  const { compare, judgedCases } = await import('./compare.js');
  const results = compare(await judgedCases(seed, first, count, kinds));
  const brief = results.map(result => (result.outcome === 'disagreement' ? result : { kind: result.kind, outcome: result.outcome }));
  await new Promise(done => process.send(brief, done));
  process.exit(0);
}

const totals = {};
let disagreements = 0;
for (let start = 0; start < count; start += batch) {
  const child = fork(fileURLToPath(import.meta.url), [...(kinds ?? []).map(kind => `--kind=${kind}`), Math.min(batch, count - start), seed, start], { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  child.on('exit', status => status === 0 || process.exit(2));
  const [results] = await once(child, 'message');
  for (const result of results) {
    (totals[result.kind] ??= { accepted: 0, refused: 0, departure: 0, disagreement: 0 })[result.outcome]++;
    if (result.outcome === 'disagreement' && disagreements++ < 20) console.log(JSON.stringify(result));
  }
}
console.table(totals);
// A generator that gave only one verdict would prove nothing.
const lopsided = Object.values(totals).some(({ accepted, refused }) => Math.min(accepted, refused) < (accepted + refused) / 5);
process.exit(disagreements > 0 || lopsided ? 1 : 0);
