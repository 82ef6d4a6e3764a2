// Applies the fixes for generated descriptors and bind groups, in text with a comment on every line.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bindGroupCase } from '../dawn/bind_groups.js';
import { descriptorCase } from '../dawn/descriptors.js';
import { checkAll } from '../support/command.js';
import { Random } from '../support/random.js';

function applied(text, { edits }) {
  const lines = text.split(/(?<=\n)/).map(line => [...line]);
  const offset = (line, column) => lines.slice(0, line - 1).reduce((sum, points) => sum + points.length, column - 1);
  const points = lines.flat();
  const ranges = edits.map(({ location: at, replacement }) => [offset(at.line, at.column), offset(at.endLine, at.endColumn), replacement]);
  for (const [begin, end, replacement] of ranges.sort((a, b) => b[0] - a[0])) points.splice(begin, end - begin, replacement);
  return points.join('');
}

const same = (a, b) => a.rule === b.rule && a.pointer === b.pointer && a.message === b.message;
const errorsOf = file => file.diagnostics.filter(diagnostic => diagnostic.severity === 'error');

test('each fix gives text that opens and removes its diagnostic, and fixes converge', () => {
  const fixedRules = new Set();
  let open = Array.from({ length: 1200 }, (_, index) => {
    const r = new Random(7, index);
    const { document } = (index % 2 ? bindGroupCase : descriptorCase)(r);
    const spread = JSON.stringify(document, null, 2).replaceAll('\n', r.pick([' // a, "b" }\n', ' /* , */\r\n', '\n']));
    return { r, text: r.chance(0.3) ? JSON.stringify(document) : spread };
  });
  for (let round = 0; open.length > 0; round++) {
    assert.ok(round < 40, open[0].text);
    const files = checkAll(open.map(entry => entry.text));
    open = open.flatMap(({ r, text, chosen, before }, index) => {
      const errors = errorsOf(files[index]);
      const shown = `${chosen?.message}\n${text}`;
      assert.ok(!errors.some(error => error.rule === 'invalid-document'), shown);
      assert.ok(!chosen || !errors.some(error => same(error, chosen)), shown);
      assert.ok(!chosen?.fixes[0].safe || errors.every(error => before.some(earlier => same(earlier, error))), shown);
      const next = r.shuffled(errors.filter(error => error.fixes))[0];
      if (!next) return [];
      fixedRules.add(next.rule);
      return [{ r, text: applied(text, next.fixes[0]), chosen: next, before: errors }];
    });
  }
  const offering = 'blend-state depth-stencil-state missing-feature multisample-state pipeline-constant primitive-state resource-entry resource-missing resource-size resource-type resource-visibility';
  assert.deepEqual(offering.split(' ').filter(rule => !fixedRules.has(rule)), []);
});
