// Usage: node tests/gltf/compare.js FOLDER...
// For meshes from anywhere: each is repacked in six ways, and the output, read through its document, must have the
// shapes and values that glTF Transform reads, pass `check`, and be accepted by Dawn. glTF Transform reads some files
// that are invalid, so the meshes that `repack` refuses are listed for you to judge.
import { compareMeshes, meshesIn } from './peer.js';

const { counts, refusals, disagreements } = await compareMeshes(meshesIn(process.argv.slice(2)));
for (const line of refusals) console.log(`refused: ${line}`);
for (const line of disagreements) console.log(`differs: ${line}`);
console.log({ ...counts, refusals: refusals.length, disagreements: disagreements.length });
process.exit(disagreements.length > 0 || counts.values === 0 ? 1 : 0);
