import { checkAll, run } from '../support/command.js';
import { Random } from '../support/random.js';
import { bindGroupCase } from './bind_groups.js';
import { computeCase } from './compute.js';
import { verdict } from './dawn.js';
import { declarationCase } from './declarations.js';
import { descriptorCase } from './descriptors.js';
import { interfaceCase } from './interfaces.js';
import { drawCase, layoutCase } from './layouts.js';
import { stageCase, targetCase } from './stages.js';
import { structSizeCase } from './struct_sizes.js';

/**
 * Each gives a `document`. Where Dawn is known to depart from the specification, `dawnOverlooks` has patterns for our
 * errors that it lacks, and `dawnRefuses` for its errors that we lack. `expected` is a verdict that Dawn must give.
 */
export const generators = {
  layouts: layoutCase, stages: stageCase, targets: targetCase, draws: drawCase, interfaces: interfaceCase,
  descriptors: descriptorCase, 'bind-groups': bindGroupCase, 'struct-sizes': structSizeCase, declarations: declarationCase,
  compute: computeCase,
};

/** The cases from `first` on, each with Dawn's verdict. The kinds take turns. */
export async function judgedCases(seed, first, count, kinds = Object.keys(generators)) {
  const cases = [];
  for (let index = first; index < first + count; index++) {
    const kind = kinds[index % kinds.length];
    const made = generators[kind](new Random(seed, index));
    cases.push({ kind, index, ...made, dawn: await verdict(made.document) });
  }
  return cases;
}

const refusals = new Set([...run(['explain']).stdout.matchAll(/^(\S+) +refusal /gm)].map(match => match[1]));

function outcomeOf({ dawn, expected = dawn.valid, dawnOverlooks = [], dawnRefuses = [] }, faults) {
  const matches = patterns => ({ message }) => patterns.some(pattern => pattern.test(message));
  if (expected !== dawn.valid || faults.some(fault => fault.rule.startsWith('unevaluated-'))) return 'disagreement';
  if (dawn.valid === (faults.length === 0)) return dawn.valid ? 'accepted' : 'refused';
  return (dawn.valid ? faults.every(matches(dawnOverlooks)) : matches(dawnRefuses)(dawn)) ? 'departure' : 'disagreement';
}

/** Gives each case an `outcome`: accepted or refused by both, Dawn's known departure, or a disagreement. */
export function compare(cases, command) {
  return checkAll(cases.map(entry => entry.document), command).map((ours, index) => {
    const faults = ours.diagnostics.filter(diagnostic => refusals.has(diagnostic.rule));
    const outcome = (ours.verdict === 'accepted') === (faults.length === 0) ? outcomeOf(cases[index], faults) : 'disagreement';
    return { ...cases[index], outcome, errors: faults.map(fault => fault.rule), messages: ours.diagnostics.map(diagnostic => diagnostic.message) };
  });
}
