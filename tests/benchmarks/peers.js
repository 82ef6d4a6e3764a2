// Usage: node peers.js wgsl_reflect|dawn|readable SHADER...
// Prints the seconds that the peer needs for all the shaders: the mean of its quickest batch. With `readable`, it prints
// the paths of those that wgsl_reflect can read.
import assert from 'node:assert';
import { readFileSync } from 'node:fs';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';

const [job, ...paths] = process.argv.slice(2);
assert.ok(paths.length > 0);
// wgsl_reflect complains of some valid constants.
console.error = () => {};

function isReadable(path) {
  try {
    return Boolean(new WgslReflect(readFileSync(path, 'utf8')));
  } catch {
    return false;
  }
}

async function secondsOf(codes) {
  let read = code => new WgslReflect(code);
  if (job === 'dawn') {
    const device = await (await import('../dawn/dawn.js')).deviceFor();
    for (const code of codes) assert.deepEqual([...(await device.createShaderModule({ code }).getCompilationInfo()).messages], []);
    let turn = 0;
    // Dawn keeps a module that it has seen before.
    read = code => device.createShaderModule({ code: `${code}// ${turn++}` });
  }
  const turns = Math.ceil(10 / codes.length);
  let quickest = Infinity;
  for (let batch = 0; batch < 10; batch++) {
    const start = performance.now();
    for (let turn = 0; turn < turns; turn++) codes.forEach(read);
    quickest = Math.min(quickest, (performance.now() - start) / turns / 1000);
  }
  return quickest;
}

const answer = job === 'readable' ? paths.filter(isReadable).join('\n') : await secondsOf(paths.map(path => readFileSync(path, 'utf8')));
process.stdout.write(`${answer}\n`, () => process.exit(0));
