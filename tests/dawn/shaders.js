// Usage: node tests/dawn/shaders.js FILE...
// For shaders from anywhere: one that Dawn compiles must not be refused, and each vertex entry point's inputs must be
// exactly Dawn's. They are if Dawn takes the planned layout, and misses each attribute that is taken out of it.
import { readFileSync } from 'node:fs';
import { run } from '../support/command.js';
import { deviceFor, verdict } from './dawn.js';

const counts = { shaders: 0, compiled: 0, entryPoints: 0, inputs: 0, undecided: 0, disagreements: 0 };
const isAboutInputs = ({ message }) => /attribute/i.test(message ?? '');
function disagree(what) {
  counts.disagreements++;
  console.log(what);
}

const device = await deviceFor();
for (const path of process.argv.slice(2)) {
  const code = readFileSync(path, 'utf8');
  counts.shaders++;
  device.pushErrorScope('validation');
  device.createShaderModule({ code });
  if (await device.popErrorScope()) continue;
  counts.compiled++;
  const [file] = JSON.parse(run(['reflect', '--format', 'json', path]).stdout).files;
  if (!file.valid) disagree(`${path}: ${file.diagnostics[0].message}`);

  for (const { name } of file.entryPoints.filter(entry => entry.stage === 'vertex')) {
    const { buffers } = JSON.parse(run(['plan', path, '--entry-point', name]).stdout).vertex;
    const ask = layouts => verdict({ vertex: { module: { code }, entryPoint: name, buffers: layouts } });
    const whole = await ask(buffers);
    if (!whole.valid) {
      // The pipeline may need something else, such as a value for an override.
      if (isAboutInputs(whole)) disagree(`${path}: ${name}: ${whole.message}`);
      else counts.undecided++;
      continue;
    }
    counts.entryPoints++;
    for (const left of buffers[0]?.attributes ?? []) {
      counts.inputs++;
      const without = await ask([{ ...buffers[0], attributes: buffers[0].attributes.filter(attribute => attribute !== left) }]);
      if (without.valid) disagree(`${path}: ${name} has no input at ${left.shaderLocation}`);
    }
  }
}
console.log(counts);
process.exit(counts.disagreements > 0 || counts.inputs === 0 ? 1 : 0);
