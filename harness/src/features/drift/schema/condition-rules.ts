import { breaking, type Change, compatible } from '../change.ts';
import { alike } from './alike.ts';
import { type Alternative, conjunction, exclusive, requiredBy, under } from './alternatives.ts';
import { listed, type Schema } from './graph.ts';
import type { Comparison, Rule } from './rule.ts';

function* negationChanges(before: Alternative, after: Alternative, { implies }: Comparison): Iterable<Change> {
  const [had, has] = [under(before, 'not'), under(after, 'not')];
  for (const now of has) {
    if (!exclusive(before, conjunction([now])) && !had.some((old) => implies([now], [old])))
      yield breaking('', 'has a new or wider "not"');
  }
  if (had.length > has.length) yield compatible('', 'lost its "not"');
}

/** `dependentRequired`, `dependentSchemas` and `dependencies` are read as conditions too. */
function* conditionChanges(before: Alternative, after: Alternative, { implies }: Comparison): Iterable<Change> {
  const conditions = ({ parts }: Alternative): Schema[] => parts.filter((part) => part.subschemas.has('if'));
  const [had, has] = [conditions(before), conditions(after)];
  for (const now of has) {
    const test = listed(now, 'if');
    const keeps = (outcome: string, applied: (old: Schema[]) => boolean): boolean =>
      !now.subschemas.has(outcome) ||
      had.some((old) => applied(listed(old, 'if')) && implies(listed(old, outcome), listed(now, outcome)));
    const then = exclusive(before, conjunction(test)) || keeps('then', (old) => implies(test, old));
    if (then && keeps('else', (old) => implies(old, test))) continue;
    const names = [...requiredBy(conjunction(test))].join(' and ');
    yield breaking('', `has a new or stricter condition${names && ` on ${names}`}`);
  }
  if (had.length > has.length) yield compatible('', 'lost a condition');
}

/** Unlike `anyOf`, `oneOf` refuses a value that meets two branches. So a wider branch can narrow the whole. */
function* overlapChanges(before: Alternative, after: Alternative): Iterable<Change> {
  for (const part of after.parts) {
    const branches = listed(part, 'oneOf');
    const chosen = branches.filter((branch) => after.parts.includes(branch));
    const rivals = chosen.length > 1 ? branches : branches.filter((branch) => !chosen.includes(branch));
    const overlapping = rivals
      .map((rival) => ({ rival, demands: conjunction([rival]) }))
      .filter(({ demands }) => !exclusive(before, demands) && !exclusive(after, demands));
    // A value that met one earlier branch met none of the others.
    const excluded = before.parts.flatMap((old) => listed(old, 'oneOf').filter((one) => !before.parts.includes(one)));
    if (overlapping.some(({ rival }) => !excluded.some((old) => alike(old, rival))))
      yield breaking('', 'may now meet two branches of its "oneOf", which then refuses it');
  }
}

export const CONDITION_RULES: readonly Rule[] = [negationChanges, conditionChanges, overlapChanges];
