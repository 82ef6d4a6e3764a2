// Runs in Deno, whose WebGPU is wgpu. It reads documents as JSON on standard input, and prints wgpu's verdicts.
import { replay } from '../support/replay.js';

const adapter = await navigator.gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: ['shader-f16', 'dual-source-blending'] });
const verdicts = [];
for (const document of await new Response(Deno.stdin.readable).json()) verdicts.push(await replay(device, document));
console.log(JSON.stringify(verdicts));
