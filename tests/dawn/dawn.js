// Dawn, Chrome's WebGPU implementation, on its null backend: it validates fully and needs no GPU.
import { create, globals } from 'webgpu';
import { replay } from '../support/replay.js';

Object.assign(globalThis, globals);
const gpu = create(['backend=null']);
const devices = new Map();

export async function deviceFor({ featureLevel = 'core', features, limits = {} } = {}) {
  const key = JSON.stringify([featureLevel, features, limits]);
  if (!devices.has(key)) {
    const adapter = await gpu.requestAdapter({ featureLevel });
    const all = [...adapter.features].filter(name => name !== 'core-features-and-limits');
    devices.set(key, await adapter.requestDevice({ requiredFeatures: features ?? all, requiredLimits: limits }));
  }
  return devices.get(key);
}

export const verdict = async document => replay(await deviceFor(document.device), document);

/** A live device keeps Node.js running. */
export function releaseDevices() {
  for (const device of devices.values()) device.destroy();
  devices.clear();
}
