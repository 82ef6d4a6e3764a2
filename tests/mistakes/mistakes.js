// Gives a working layout one everyday mistake, and judges what vertexlint says about it.
// A layout is `{buffers, inputs}`, where each input has a `name`, a `location` and a `type` such as "vec3<f32>".
import { checkAll } from '../support/command.js';

function parseFormat(format) {
  const [, encoding, bits, count = 1] = /^([a-z]+)(8|16|32)(?:x(\d))?$/.exec(format) ?? [];
  if (!encoding) return { component: format, componentSize: 4, count: 1, size: 4 };
  return { component: encoding + bits, componentSize: bits / 8, count: Number(count), size: bits / 8 * count };
}

/** A text that is the same for two layouts if they give the shader the same values. */
function received(buffers, inputs) {
  return JSON.stringify(inputs.map(input => buffers.flatMap((buffer, slot) => (buffer?.attributes ?? [])
    .filter(attribute => attribute.shaderLocation === input.location)
    .map(({ offset, format }) => {
      const { component, count } = parseFormat(format);
      const taken = Math.min(count, Number(/^vec(\d)/.exec(input.type)?.[1] ?? 1));
      return [slot, buffer.arrayStride, buffer.stepMode ?? 'vertex', offset, component, taken];
    }))));
}

function swap(a, b, member) {
  if (b) [a[member], b[member]] = [b[member], a[member]];
}

function retype(attribute, count) {
  attribute.format = attribute.format.replace(/x3$/, `x${count}`);
}

function shift(attribute, components) {
  attribute.offset = Math.max(0, attribute.offset + components * parseFormat(attribute.format).componentSize);
}

const inFloats = bytes => (bytes % 4 === 0 ? bytes / 4 : bytes);
const lastSize = ({ attributes }) => parseFormat(attributes.reduce((a, b) => (b.offset > a.offset ? b : a)).format).size;

const attributeMistakes = {
  'locations swapped': (list, index) => swap(list[index], list[index + 1], 'shaderLocation'),
  'offsets swapped': (list, index) => swap(list[index], list[index + 1], 'offset'),
  'attribute dropped': (list, index) => list.splice(index, 1),
  'x3 typed as x2': (list, index) => retype(list[index], 2),
  'x3 typed as x4': (list, index) => retype(list[index], 4),
  'offset a component late': (list, index) => shift(list[index], 1),
  'offset a component early': (list, index) => shift(list[index], -1),
  'offset in floats': (list, index) => { list[index].offset = inFloats(list[index].offset); },
};

const bufferMistakes = {
  'all offsets in floats': buffer => buffer.attributes.forEach(attribute => { attribute.offset = inFloats(attribute.offset); }),
  'stride too long': buffer => { buffer.arrayStride += lastSize(buffer); },
  'stride too short': buffer => { buffer.arrayStride = Math.max(0, buffer.arrayStride - lastSize(buffer)); },
  'stride in floats': buffer => { buffer.arrayStride = inFloats(buffer.arrayStride); },
  'stepMode forgotten': buffer => { delete buffer.stepMode; },
};

export const kinds = [...Object.keys(attributeMistakes), ...Object.keys(bufferMistakes)];

/** Each different way in which one mistake changes what the shader receives. */
function mistakesOf({ buffers, inputs }) {
  const right = received(buffers, inputs);
  const found = new Map();
  const attempt = (kind, slot, change) => {
    const wrong = structuredClone(buffers);
    change(wrong[slot]);
    const key = JSON.stringify(wrong);
    if (received(wrong, inputs) !== right && !found.has(key)) found.set(key, { kind, buffers: wrong });
  };
  buffers.forEach((buffer, slot) => {
    if (!buffer?.attributes.length) return;
    for (const [kind, make] of Object.entries(attributeMistakes)) {
      buffer.attributes.forEach((_, index) => attempt(kind, slot, wrong => make(wrong.attributes, index)));
    }
    for (const [kind, make] of Object.entries(bufferMistakes)) attempt(kind, slot, make);
  });
  return [...found.values()];
}

function shaderOf(inputs) {
  const parameters = inputs.map(({ name, location, type }) => `@location(${location}) ${name}: ${type}`).join(', ');
  const enable = parameters.includes('f16') ? 'enable f16; ' : '';
  return { code: `${enable}@vertex fn vs(${parameters}) -> @builtin(position) vec4f { return vec4f(); }` };
}

/** The layout has no labels, and `data` has no locations and no step mode. `nameOf` names an unlabelled member. */
const withStruct = nameOf => (buffers, layout) => ({
  module: shaderOf(layout.inputs),
  buffers: buffers.map(buffer => buffer && { ...buffer, attributes: buffer.attributes.map(attribute => ({ ...attribute, label: undefined })) }),
  data: layout.buffers.map(buffer => buffer && {
    arrayStride: buffer.arrayStride,
    attributes: buffer.attributes.map(({ offset, format, label, shaderLocation }) => ({ offset, format, label: label ?? nameOf(shaderLocation, layout) })),
  }),
});

const nameless = location => `field${location}`;

/** Each makes the document that checks `buffers`, where `layout` is the right one. */
export const settings = {
  alone: (buffers, layout) => ({ module: shaderOf(layout.inputs), buffers }),
  'with the struct': withStruct((location, { inputs }) => inputs.find(input => input.location === location)?.name ?? nameless(location)),
  'with a struct that has only the given labels': withStruct(nameless),
};

function applyFix(fix, text) {
  const lines = text.split('\n').map(line => [...line]);
  const offsetOf = (line, column) => lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  const edits = fix.edits.map(({ location, replacement }) => [offsetOf(location.line, location.column), offsetOf(location.endLine, location.endColumn), replacement]);
  const result = [...text];
  for (const [begin, end, replacement] of edits.sort((a, b) => b[0] - a[0])) result.splice(begin, end - begin, replacement);
  return JSON.parse(result.join(''));
}

function judge(file, text, layout) {
  const restores = fix => received(applyFix(fix, text).buffers, layout.inputs) === received(layout.buffers, layout.inputs);
  const { diagnostics } = file;
  const firstFixes = diagnostics.flatMap(({ fixes }) => (fixes ? [JSON.stringify(applyFix(fixes[0], text))] : []));
  return {
    text,
    diagnostics,
    accepted: file.verdict === 'accepted',
    caught: diagnostics.length > 0,
    restored: diagnostics[0]?.fixes !== undefined && restores(diagnostics[0].fixes[0]),
    oneCause: new Set(diagnostics.map(({ rule }) => rule)).size === diagnostics.length && new Set(firstFixes).size <= 1,
    wronglySafe: diagnostics.some(({ fixes = [] }) => fixes.some(fix => fix.safe && !restores(fix))),
  };
}

/** One result for each layout as it is, whose `kind` is undefined, and one for each of its mistakes. */
export function trial(layouts, setting) {
  const cases = layouts.flatMap(layout => [{ buffers: layout.buffers }, ...mistakesOf(layout)]
    .map(({ kind, buffers }) => ({ kind, layout, text: JSON.stringify(setting(buffers, layout)) })));
  const files = checkAll(cases.map(({ text }) => text));
  return cases.map(({ kind, layout, text }, index) => ({ kind, source: layout.source, ...judge(files[index], text, layout) }));
}

export const parseLayouts = text => text.split('\n').filter(line => line.trim()).map(line => JSON.parse(line));
