import { checkAll } from '../support/command.js';
import { Random } from '../support/random.js';
import { verdict } from './dawn.js';
import { interfaceCase } from './interfaces.js';
import { drawCase, layoutCase } from './layouts.js';
import { stageCase, targetCase } from './stages.js';

export const generators = { layouts: layoutCase, stages: stageCase, targets: targetCase, draws: drawCase, interfaces: interfaceCase };

/** The cases from `first` on, each with Dawn's verdict. The kinds take turns. */
export async function judgedCases(seed, first, count) {
  const kinds = Object.keys(generators);
  const cases = [];
  for (let index = first; index < first + count; index++) {
    const kind = kinds[index % kinds.length];
    const made = generators[kind](new Random(seed, index));
    cases.push({ kind, index, ...made, dawn: await verdict(made.document) });
  }
  return cases;
}

/** Gives each case an `outcome`: accepted or refused by both, Dawn's known departure, or a disagreement. */
export function compare(cases, command) {
  return checkAll(cases.map(entry => entry.document), command).map((ours, index) => {
    const entry = cases[index];
    const faults = ours.diagnostics.filter(diagnostic => diagnostic.severity === 'error');
    const errors = faults.map(fault => fault.rule);
    let outcome = ours.valid ? 'accepted' : 'refused';
    if (ours.valid !== entry.dawn.valid || errors.includes('unevaluated-location')) {
      const known = entry.dawn.valid && faults.every(fault => entry.dawnOverlooks?.some(pattern => pattern.test(fault.message)));
      outcome = known ? 'departure' : 'disagreement';
    }
    return { ...entry, outcome, errors, messages: ours.diagnostics.map(diagnostic => diagnostic.message) };
  });
}
