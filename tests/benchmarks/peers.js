// Usage: node peers.js wgsl_reflect|dawn SHADER
// Prints the seconds that the peer needs for the shader: the mean of its quickest batch.
import assert from 'node:assert';
import { readFileSync } from 'node:fs';

const code = readFileSync(process.argv[3], 'utf8');
let work;
if (process.argv[2] === 'dawn') {
  const device = await (await import('../dawn/dawn.js')).deviceFor();
  assert.deepEqual([...(await device.createShaderModule({ code }).getCompilationInfo()).messages], []);
  let turn = 0;
  // Dawn keeps a module that it has seen before.
  work = () => device.createShaderModule({ code: `${code}// ${turn++}` });
} else {
  const { WgslReflect } = await import('wgsl_reflect/wgsl_reflect.module.js');
  work = () => assert.equal(new WgslReflect(code).entry.vertex[0].inputs.length, 3);
}

let quickest = Infinity;
for (let batch = 0; batch < 10; batch++) {
  const start = performance.now();
  for (let turn = 0; turn < 10; turn++) work();
  quickest = Math.min(quickest, (performance.now() - start) / 10 / 1000);
}
process.stdout.write(`${quickest}\n`, () => process.exit(0));
