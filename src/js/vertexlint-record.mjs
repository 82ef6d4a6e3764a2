// Records the pipelines that a GPUDevice creates, as documents for `vertexlint check` and `vertexlint repack`.
// It runs in a page, in Node.js and in Deno, and needs nothing else.

/**
 * What WebGPU reads of a dictionary: `true` is a plain value, a list has the shape of its items, and an object has that
 * of each member. Whatever else an engine keeps in its descriptors is left out.
 * @typedef {true | {[key: string]: Shape} | {0: Shape}} Shape
 */

/** @type {(...keys: string[]) => Record<string, Shape>} */
const plain = (...keys) => Object.fromEntries(keys.map(key => [key, true]));

const blendComponent = plain('operation', 'srcFactor', 'dstFactor');
const stencilFace = plain('compare', 'failOp', 'depthFailOp', 'passOp');
const stage = plain('entryPoint', 'constants');

/** @type {Shape} */
const pipelineShape = {
  vertex: { ...stage, buffers: [{ ...plain('arrayStride', 'stepMode'), attributes: [plain('shaderLocation', 'offset', 'format')] }] },
  fragment: { ...stage, targets: [{ ...plain('format', 'writeMask'), blend: { color: blendComponent, alpha: blendComponent } }] },
  compute: stage,
  primitive: plain('topology', 'stripIndexFormat', 'frontFace', 'cullMode', 'unclippedDepth'),
  depthStencil: {
    ...plain('format', 'depthWriteEnabled', 'depthCompare', 'stencilReadMask', 'stencilWriteMask', 'depthBias', 'depthBiasSlopeScale', 'depthBiasClamp'),
    stencilFront: stencilFace,
    stencilBack: stencilFace,
  },
  multisample: plain('count', 'mask', 'alphaToCoverageEnabled'),
};

/** @type {Shape} */
const groupShape = {
  entries: [{
    ...plain('binding', 'visibility'),
    buffer: plain('type', 'hasDynamicOffset', 'minBindingSize'),
    sampler: plain('type'),
    texture: plain('sampleType', 'viewDimension', 'multisampled'),
    storageTexture: plain('access', 'format', 'viewDimension'),
    externalTexture: {},
  }],
};

/** Those that a rule depends on. */
const featureNames = [
  'shader-f16', 'clip-distances', 'dual-source-blending', 'subgroups', 'primitive-index', 'subgroup-size-control', 'atomic-vec2u-min-max',
  'rg11b10ufloat-renderable', 'texture-formats-tier1', 'texture-formats-tier2', 'depth-clip-control', 'depth32float-stencil8',
  'float32-blendable', 'bgra8unorm-storage',
];
const limitNames = [
  'maxVertexBuffers', 'maxVertexAttributes', 'maxVertexBufferArrayStride', 'maxInterStageShaderVariables', 'maxColorAttachments',
  'maxBufferSize', 'maxColorAttachmentBytesPerSample', 'maxBindGroups', 'maxBindGroupsPlusVertexBuffers', 'maxBindingsPerBindGroup',
  'maxDynamicUniformBuffersPerPipelineLayout', 'maxDynamicStorageBuffersPerPipelineLayout', 'maxSampledTexturesPerShaderStage',
  'maxSamplersPerShaderStage', 'maxStorageBuffersPerShaderStage', 'maxStorageBuffersInVertexStage', 'maxStorageBuffersInFragmentStage',
  'maxStorageTexturesPerShaderStage', 'maxStorageTexturesInVertexStage', 'maxStorageTexturesInFragmentStage',
  'maxUniformBuffersPerShaderStage', 'maxImmediateSize', 'maxComputeWorkgroupStorageSize', 'maxComputeInvocationsPerWorkgroup',
  'maxComputeWorkgroupSizeX', 'maxComputeWorkgroupSizeY', 'maxComputeWorkgroupSizeZ',
];

const shaderEnding = '.recorded.wgsl';

/** @type {(list: any) => any[]} */
function itemsOf(list) {
  if (typeof list.next === 'function') throw new TypeError('a list is an iterator, which only the device may use up');
  return Array.from(list);
}

/** @type {(value: any, shape: Shape) => any} */
function copy(value, shape) {
  if (value === undefined || value === null) return value;
  if (shape === true) {
    // These are the constants, whose values WebGPU takes as numbers.
    return typeof value === 'object' ? Object.fromEntries(Object.keys(value).sort().map(key => [key, Number(value[key])])) : value;
  }
  if (Array.isArray(shape)) return itemsOf(value).map(item => copy(item, shape[0]) ?? null);
  return Object.fromEntries(Object.entries(shape).map(([key, inner]) => [key, copy(value[key], inner)]));
}

/** @type {(device: any) => object} */
function describeDevice(device) {
  // Before compatibility mode no device had the core feature, and none had a limit for the vertex stage alone.
  const isCompatible = !device.features.has('core-features-and-limits') && device.limits.maxStorageBuffersInVertexStage !== undefined;
  return {
    featureLevel: isCompatible ? 'compatibility' : undefined,
    features: featureNames.filter(name => device.features.has(name)),
    limits: Object.fromEntries(limitNames.map(name => [name, device.limits[name] || undefined])),
  };
}

/** @type {(label: string) => string} */
const fileNameFor = label => label.slice(0, 100).replace(/^-|[^A-Za-z0-9-]/g, '_') || 'pipeline';

/** @typedef {{label: string, document: any, codes: Record<string, string>}} Recorded */

export class Recording {
  /** By their contents. @type {Map<string, Recorded>} */
  #pipelines = new Map();
  /** What each module and layout was made from. @type {WeakMap<object, any>} */
  #made = new WeakMap();
  /** A number for each shader, so that a pipeline's key need not hold its text. @type {Map<string, number>} */
  #shaders = new Map();
  /** Why each call that could not be recorded was not. @type {Set<string>} */
  problems = new Set();

  /** @param {any} device */
  constructor(device) {
    const described = describeDevice(device);
    this.#wrap(device, 'createShaderModule', ({ code }) => `${code}`);
    this.#wrap(device, 'createBindGroupLayout', descriptor => copy(descriptor, groupShape));
    this.#wrap(device, 'createPipelineLayout', ({ bindGroupLayouts, immediateSize }) => ({
      bindGroupLayouts: itemsOf(bindGroupLayouts).map(group => (group ? this.#made.get(group) ?? {} : null)),
      immediateSize,
    }));
    for (const name of ['createRenderPipeline', 'createRenderPipelineAsync', 'createComputePipeline', 'createComputePipelineAsync']) {
      this.#wrap(device, name, descriptor => this.#add(descriptor, described));
    }
  }

  /**
   * The call itself is never changed, whatever goes wrong in `remember`.
   * @param {any} device
   * @param {string} name
   * @param {(descriptor: any) => any} remember
   */
  #wrap(device, name, remember) {
    const original = device[name];
    /** @type {(...given: any[]) => any} */
    const wrapper = (...given) => {
      let remembered;
      try {
        remembered = remember(given[0]);
      } catch (error) {
        this.problems.add(`${name} was not recorded: ${error}`);
      }
      const result = original.apply(device, given);
      if (remembered !== undefined) this.#made.set(result, remembered);
      return result;
    };
    Object.defineProperty(device, name, { value: wrapper, configurable: true, writable: true });
  }

  /**
   * @param {any} descriptor
   * @param {object} device
   */
  #add(descriptor, device) {
    const label = `${descriptor.label ?? ''}`;
    const layout = descriptor.layout === 'auto' ? 'auto' : this.#made.get(descriptor.layout) ?? {};
    const document = { label: label || undefined, complete: true, layout, ...copy(descriptor, pipelineShape), device };
    /** @type {Record<string, string>} */
    const codes = {};
    for (const name of ['vertex', 'fragment', 'compute']) {
      const code = descriptor[name] && this.#made.get(descriptor[name].module);
      if (typeof code !== 'string') continue;
      codes[name] = code;
      if (!this.#shaders.has(code)) this.#shaders.set(code, this.#shaders.size);
    }
    this.#pipelines.set(JSON.stringify([document, Object.values(codes).map(code => this.#shaders.get(code))]), { label, document, codes });
  }

  /**
   * The text of each document and shader, by its file name. The names do not follow the order of the calls.
   * @returns {Map<string, string>}
   */
  files() {
    /** @type {Map<string, string>} */
    const files = new Map();
    /** @type {Map<string, number>} */
    const counts = new Map();
    const keyed = [...this.#pipelines.values()].map(pipeline => ({ ...pipeline, key: JSON.stringify([pipeline.document, pipeline.codes]) }));
    for (const { label, document, codes } of keyed.sort((a, b) => (a.key < b.key ? -1 : 1))) {
      const stem = fileNameFor(label);
      const count = (counts.get(stem) ?? 0) + 1;
      counts.set(stem, count);
      const name = count === 1 ? stem : `${stem}.${count}`;
      const written = { ...document };
      for (const [stageName, code] of Object.entries(codes)) {
        const module = `${name}${code === Object.values(codes)[0] ? '' : '.fragment'}${shaderEnding}`;
        written[stageName] = { module, ...document[stageName] };
        files.set(module, code);
      }
      files.set(`${name}.pipeline.json`, `${JSON.stringify(written, null, 2)}\n`);
    }
    return files;
  }

  /**
   * Writes `files()` into a folder, in Node.js or Deno. It replaces only what was recorded before.
   * @param {string} folder
   */
  async save(folder) {
    // With the name in a variable, a bundler for pages leaves this import alone.
    const builtin = 'node:fs/promises';
    const fs = await import(builtin);
    await fs.mkdir(folder, { recursive: true });
    for (const [name, text] of this.files()) {
      const path = `${folder}/${name}`;
      const old = name.endsWith(shaderEnding) ? '' : await fs.readFile(path, 'utf8').catch(() => '');
      const wasRecorded = old === '' || old.includes(shaderEnding) || (old.includes('"complete": true') && !old.includes('"module"'));
      if (!wasRecorded) throw new Error(`${path} is not replaced, since it was not recorded`);
      await fs.rm(path, { force: true });
      await fs.writeFile(path, text);
    }
    if (this.problems.size > 0) throw new Error([...this.problems].join('\n'));
  }
}

/**
 * Starts to record. Call it before the device creates its shaders and layouts.
 * @param {object} device A GPUDevice, which goes on working as before.
 * @returns {Recording}
 */
export const record = device => new Recording(device);
