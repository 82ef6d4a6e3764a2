// Puts a pipeline document to any WebGPU device, and gives its verdict.
const noInputs = '@vertex fn main() -> @builtin(position) vec4f { return vec4f(); }';
const depth = { format: 'depth24plus', depthWriteEnabled: true, depthCompare: 'less' };

function encodeDraw(device, pipeline, colorFormats, draw) {
  const encoder = device.createRenderBundleEncoder({ colorFormats, depthStencilFormat: depth.format });
  const buffers = [];
  const buffer = (size, usage) => buffers[buffers.push(device.createBuffer({ size, usage })) - 1];
  encoder.setPipeline(pipeline);
  (draw.vertexBuffers ?? []).forEach((bound, slot) => {
    if (bound) encoder.setVertexBuffer(slot, buffer(bound.bufferSize, GPUBufferUsage.VERTEX), bound.offset, bound.size);
  });
  const index = draw.indexBuffer;
  if (index) encoder.setIndexBuffer(buffer(index.bufferSize, GPUBufferUsage.INDEX), index.format, index.offset, index.size);
  if ('indexCount' in draw) {
    encoder.drawIndexed(draw.indexCount, draw.instanceCount, draw.firstIndex, draw.baseVertex, draw.firstInstance);
  } else {
    encoder.draw(draw.vertexCount, draw.instanceCount, draw.firstVertex, draw.firstInstance);
  }
  encoder.finish();
  for (const used of buffers) used.destroy();
}

function pipelineLayout(device, layout) {
  if (!layout?.bindGroupLayouts) return 'auto';
  return device.createPipelineLayout({ ...layout, bindGroupLayouts: layout.bindGroupLayouts.map(group => group && device.createBindGroupLayout(group)) });
}

function render(device, document, stage) {
  const { complete, primitive, multisample, depthStencil = complete ? undefined : depth } = document;
  const fragment = document.fragment && { targets: [], ...stage(document.fragment) };
  const pipeline = device.createRenderPipeline({
    layout: pipelineLayout(device, document.layout),
    vertex: stage(document.vertex),
    ...(fragment && { fragment }),
    ...(primitive && { primitive }),
    ...(multisample && { multisample }),
    ...(depthStencil && { depthStencil }),
  });
  const colorFormats = (fragment?.targets ?? []).map(target => target?.format ?? null);
  for (const draw of document.draws ?? []) encodeDraw(device, pipeline, colorFormats, draw);
}

/**
 * Shaders must be inline. `message` has the first error only. A document that is not complete is lent a depth
 * attachment, so that it never fails for want of one. Only such a document may have draws.
 */
export async function replay(device, document) {
  const modules = new Map();
  const stage = ({ module: { code } = { code: noInputs }, ...rest }) => {
    if (!modules.has(code)) modules.set(code, device.createShaderModule({ code }));
    return { ...rest, module: modules.get(code) };
  };
  let thrown;
  device.pushErrorScope('validation');
  try {
    if (document.compute) device.createComputePipeline({ layout: pipelineLayout(device, document.layout), compute: stage(document.compute) });
    else render(device, document, stage);
  } catch (error) {
    thrown = error;
  }
  const error = (await device.popErrorScope()) ?? thrown;
  return error ? { valid: false, message: error.message.replace(/\s+/g, ' ').slice(0, 400) } : { valid: true };
}
