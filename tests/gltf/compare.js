// Usage: node tests/gltf/compare.js FOLDER...
// For meshes from anywhere: each is repacked in six ways, and the output, read through its document, must have the
// shapes and values that glTF Transform reads, pass `check`, and be accepted by Dawn. glTF Transform reads some files
// that are invalid, so the meshes that `repack` refuses are listed for you to judge. Each mesh is also quantized in two
// ways, and then repacked with `--dequantize`.
import { compareMeshes, meshesIn } from './peer.js';
import { compareDequantized, quantizers } from './quantized.js';

const paths = meshesIn(process.argv.slice(2));
const { counts, refusals, disagreements } = await compareMeshes(paths);
Object.assign(counts, { dequantized: 0, dequantizedValues: 0 });
for (const path of paths) {
  for (const [name, quantized] of Object.entries(quantizers)) {
    const copy = await quantized(path);
    const result = copy && await compareDequantized(copy).catch(error => void disagreements.push(`${path}, from ${name}: ${error.message}`));
    if (typeof result === 'string') refusals.push(`${path}, from ${name}: ${result}`);
    if (typeof result === 'number') Object.assign(counts, { dequantized: counts.dequantized + 1, dequantizedValues: counts.dequantizedValues + result });
  }
}
for (const line of refusals) console.log(`refused: ${line}`);
for (const line of disagreements) console.log(`differs: ${line}`);
console.log({ ...counts, refusals: refusals.length, disagreements: disagreements.length });
process.exit(disagreements.length > 0 || counts.values === 0 ? 1 : 0);
