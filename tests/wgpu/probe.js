// Runs in Deno, whose WebGPU is wgpu. It reads a request as JSON on standard input, and prints what wgpu did.
import { replay } from '../support/replay.js';

const { documents, decodes, pictures } = await new Response(Deno.stdin.readable).json();
const device = await (await navigator.gpu.requestAdapter()).requestDevice();

/** The bytes of a texture, once `draw` has drawn into it. */
async function drawn(pipeline, format, size, bytesPerRow, draw) {
  const texture = device.createTexture({ size, format, usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC });
  const result = device.createBuffer({ size: bytesPerRow * size[1], usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({ colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }] });
  pass.setPipeline(pipeline);
  draw(pass);
  pass.end();
  encoder.copyTextureToBuffer({ texture }, { buffer: result, bytesPerRow }, size);
  device.queue.submit([encoder.finish()]);
  await result.mapAsync(GPUMapMode.READ);
  return result.getMappedRange();
}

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
  return [...new Uint32Array(await drawn(pipeline, 'rgba32uint', [count, 1], count * 16, pass => {
    pass.setVertexBuffer(0, vertices);
    pass.draw(count);
  }))];
}

/** Draws a pipeline's first draw from these bytes, with a position and a uv that becomes the colour. */
async function picture({ pipeline: { vertex, draws: [draw] }, bytes }) {
  const module = device.createShaderModule({ code: `
    struct Out { @builtin(position) p: vec4f, @location(0) uv: vec2f }
    @vertex fn vs(@location(0) p: vec4f, @location(1) uv: vec2f) -> Out { return Out(p, uv); }
    @fragment fn fs(in: Out) -> @location(0) vec4f { return vec4f(in.uv, 0, 1); }` });
  const buffer = device.createBuffer({ size: bytes.length, usage: GPUBufferUsage.VERTEX | GPUBufferUsage.INDEX | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, new Uint8Array(bytes));
  const pipeline = device.createRenderPipeline({ layout: 'auto', vertex: { ...vertex, module }, fragment: { module, targets: [{ format: 'rgba8unorm' }] } });
  return [...new Uint8Array(await drawn(pipeline, 'rgba8unorm', [64, 64], 256, pass => {
    draw.vertexBuffers.forEach(({ offset, size }, slot) => pass.setVertexBuffer(slot, buffer, offset, size));
    if (!draw.indexBuffer) return pass.draw(draw.vertexCount);
    pass.setIndexBuffer(buffer, draw.indexBuffer.format, draw.indexBuffer.offset, draw.indexBuffer.size);
    pass.drawIndexed(draw.indexCount);
  }))];
}

const answers = [];
for (const request of pictures ?? []) answers.push(await picture(request));
for (const document of documents ?? []) answers.push(await replay(device, document));
for (const request of decodes ?? []) answers.push(await received(request));
console.log(JSON.stringify(answers));
