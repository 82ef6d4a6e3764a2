// Runs in Deno, whose WebGPU is wgpu. It reads a request as JSON on standard input, and prints what wgpu did.
import { replay } from '../support/replay.js';

const { documents, decodes } = await new Response(Deno.stdin.readable).json();
const device = await (await navigator.gpu.requestAdapter()).requestDevice();

/** Draws each vertex as a point of its own, whose colour is the bits that the vertex shader received. */
async function received({ format, scalar, bytes, count }) {
  const module = device.createShaderModule({ code: `
    struct Out { @builtin(position) p: vec4f, @location(0) @interpolate(flat) bits: vec4u }
    @vertex fn vs(@builtin(vertex_index) i: u32, @location(0) v: vec4<${scalar}>) -> Out {
      return Out(vec4f((f32(i) + 0.5) / ${count}.0 * 2 - 1, 0, 0, 1), bitcast<vec4u>(v));
    }
    @fragment fn fs(in: Out) -> @location(0) vec4u { return in.bits; }` });
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module, buffers: [{ arrayStride: 20, attributes: [{ shaderLocation: 0, offset: 4, format }] }] },
    fragment: { module, targets: [{ format: 'rgba32uint' }] },
    primitive: { topology: 'point-list' },
  });
  const vertices = device.createBuffer({ size: bytes.length, usage: GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(vertices, 0, new Uint8Array(bytes));
  const texture = device.createTexture({ size: [count, 1], format: 'rgba32uint', usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC });
  const result = device.createBuffer({ size: count * 16, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }] });
  pass.setPipeline(pipeline);
  pass.setVertexBuffer(0, vertices);
  pass.draw(count);
  pass.end();
  encoder.copyTextureToBuffer({ texture }, { buffer: result, bytesPerRow: count * 16 }, [count, 1]);
  device.queue.submit([encoder.finish()]);
  await result.mapAsync(GPUMapMode.READ);
  return [...new Uint32Array(result.getMappedRange())];
}

const answers = [];
for (const document of documents ?? []) answers.push(await replay(device, document));
for (const request of decodes ?? []) answers.push(await received(request));
console.log(JSON.stringify(answers));
