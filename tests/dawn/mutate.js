// Usage: node tests/dawn/mutate.js [BUILD_FOLDER]
// Shows that the differential test can fail: breaks each rule that Dawn has in turn, in a copy of the headers, and
// requires a disagreement.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { folder, root } from '../support/command.js';
import { compare, judgedCases } from './compare.js';

const mutants = [
  ['stride-alignment', 'rules/layout', 'stride % 4', 'stride % 2'],
  ['stride-limit', 'rules/layout', 'stride > limit', 'stride >= limit'],
  ['offset-alignment', 'rules/layout', '(format.alignment() - 1)', '(format.alignment() / 2)'],
  ['attribute-out-of-bounds', 'rules/layout', 'format.size > room - offset', 'false'],
  ['location-limit', 'rules/layout', 'location >= locations', 'location > locations'],
  ['duplicate-location', 'rules/layout', 'fault(Rule::duplicate_location, location, 0)', ''],
  ['too-many-buffers', 'rules/layout', 'size() > max_buffers(device)', 'size() > max_buffers(device) + 1'],
  ['too-many-attributes', 'rules/layout', 'attributes + attribute_builtins(check.options)', 'attributes'],
  ['unknown-format', '../format', '{"unorm8x4",', '{"unorm8x3",'],
  ['missing-attribute', 'rules/layout', 'input.location < max_count || !*unindexed', 'false'],
  ['type-mismatch', 'rules/layout', 'format.family() != input.type.family()', 'format.family() < input.type.family()'],
  ['entry-point', 'rules/entry_point', 'check.error({.rule = Rule::entry_point, .stage = stage});', ''],
  ['invalid-shader', 'rules/entry_point', '!entry.origin.faults.empty()', 'false'],
  ['missing-feature', 'rules/stage', '!has_feature(device, feature)', 'false'],
  ['interstage-missing', 'rules/stage', 'input.location < max_count', 'false'],
  ['interstage-type', 'rules/stage', 'output.type != input.type', 'output.type.scalar != input.type.scalar'],
  ['interstage-interpolation', 'rules/stage', 'effective_sampling(output) != effective_sampling(input)', 'output.sampling != input.sampling'],
  ['interstage-limit', 'rules/stage', 'topology == Topology::point_list ? 1 : 0', '0'],
  ['target-mismatch', 'rules/target', 'needs_alpha ? 4 : format.components', 'format.components'],
  ['binding-missing', 'rules/draw', 'if (needed) check', 'if (false) check'],
  ['binding-alignment', 'rules/draw', 'binding, 4)', 'binding, 2)'],
  ['binding-out-of-bounds', 'rules/draw', 'binding.buffer_size - binding.offset;', 'binding.buffer_size;'],
  ['draw-out-of-bounds', 'rules/draw', 'std::uint64_t{draw.first_instance} + draw.instance_count', 'draw.instance_count'],
  ['strip-index-format', 'rules/draw', 'primitive.strip_index_format != draw.index_format', '!primitive.strip_index_format'],
];

const build = resolve(process.argv[2] ?? join(root, 'build/release'));
const commandObjects = execFileSync('find', [join(build, 'src/CMakeFiles/vertexlint_command.dir'), '-name', '*.o'], { encoding: 'utf8' }).trim().split('\n');
const cases = await judgedCases(1, 0, 5000);

/** The rules are instantiated in collect.cpp. Linked first, its copies replace the library's. */
function disagreements([, header, from, to] = []) {
  const copy = folder();
  cpSync(join(root, 'include'), copy, { recursive: true });
  if (header) {
    const path = join(copy, `vertexlint/detail/${header}.hpp`);
    const text = readFileSync(path, 'utf8');
    if (!text.includes(from)) throw new Error(`${header}.hpp no longer has ${from}`);
    writeFileSync(path, text.replace(from, to));
  }
  const command = join(copy, 'mutant');
  execFileSync('c++', ['-std=c++20', '-w', '-Wl,--allow-multiple-definition', `-I${copy}`, join(root, 'src/diagnostics/collect.cpp'), ...commandObjects, join(build, 'src/libvertexlint.a'), '-lfmt', '-o', command]);
  return compare(cases, command).filter(result => result.outcome === 'disagreement').length;
}

let failed = disagreements() !== 0;
for (const mutant of mutants) {
  const count = disagreements(mutant);
  console.log(`${mutant[0]}: ${count} disagreements`);
  failed ||= count === 0;
}
process.exit(failed ? 1 : 0);
