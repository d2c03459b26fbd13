import { sortedJson } from '@seamline/protocols/json';
import { breaking, type Change, compatible } from './change.ts';
import { alike } from './schema/alike.ts';
import { type Alternative, alternativesOf, split } from './schema/alternatives.ts';
import { CONDITION_RULES } from './schema/condition-rules.ts';
import { type Schema, schemaReader } from './schema/graph.ts';
import { itemChanges } from './schema/item-rules.ts';
import { memberChanges } from './schema/member-rules.ts';
import type { Comparison, Rule } from './schema/rule.ts';
import { VALUE_RULES } from './schema/value-rules.ts';

const MOST_STEPS = 200_000;
const TOO_INTRICATE = 'has changed, and is too intricate to be shown compatible';

function* annotationChanges(before: Alternative, after: Alternative, { strict }: Comparison): Iterable<Change> {
  const annotations = ({ parts }: Alternative): Schema['annotations'] =>
    Object.assign({}, ...parts.map((part) => part.annotations).reverse());
  const [{ default: had, ...said }, { default: has, ...says }] = [annotations(before), annotations(after)];
  if (sortedJson(had) !== sortedJson(has)) {
    // A caller that leaves the value out now gets another.
    const matters = !strict && had !== undefined && has !== undefined;
    const description = `changed its default from ${sortedJson(had) || 'none'} to ${sortedJson(has) || 'none'}`;
    yield (matters ? breaking : compatible)('', description);
  }
  if (sortedJson(said) !== sortedJson(says)) yield compatible('', 'is described differently');
}

const RULES: readonly Rule[] = [...VALUE_RULES, annotationChanges, memberChanges, itemChanges, ...CONDITION_RULES];

function breaks(changes: readonly Change[]): boolean {
  return changes.some((change) => change.breaking);
}

/** Compares each pair of subschemas once, however many references lead to it. */
function comparer(): (strict: boolean) => Comparison {
  const results = new Map<string, Change[]>();
  /** The pairs under comparison. One that is met again inside itself is assumed to be compatible. */
  const open = new Map<string, { assumed: boolean }>();
  /** A change is reported at the first path that leads to its pair of subschemas. */
  const origins = new WeakMap<Change, Change>();
  let steps = 0;

  function applyRules(before: Alternative, after: Alternative, strict: boolean): Change[] {
    steps +=
      1 + before.parts.length + after.parts.length + (before.choices?.length ?? 0) + (after.choices?.length ?? 0);
    if (steps > MOST_STEPS) throw new RangeError(TOO_INTRICATE);
    return RULES.flatMap((rule) => [...rule(before, after, comparison(strict))]);
  }

  /** An earlier alternative is held against the present one that suits it best. */
  function bestFit(before: Alternative, present: readonly Alternative[], strict: boolean): Change[] {
    const harm = (changes: Change[]): number => changes.reduce((sum, one) => sum + (one.breaking ? 1000 : 1), 0);
    const akin = present.filter(({ types }) => types.some((type) => before.types.includes(type)));
    const [best = [breaking('', 'no longer accepts any value')]] = (akin.length > 0 ? akin : present)
      .map((after) => applyRules(before, after, strict))
      .sort((a, b) => harm(a) - harm(b));
    const pieces = breaks(best) && present.length > 1 ? split(before) : [];
    const fits = pieces.length > 1 ? pieces.flatMap((piece) => bestFit(piece, present, strict)) : best;
    if (breaks(fits) || fits === best) return best;
    return [compatible('', 'is written as other alternatives'), ...fits.filter(({ subject }) => subject !== '')];
  }

  function compareAnew(before: readonly Schema[], after: readonly Schema[], strict: boolean): Change[] {
    const unchanged =
      (strict || before.length === after.length) && after.every((now) => before.some((old) => alike(old, now)));
    if (strict && unchanged) return [];
    const [had, has] = [alternativesOf(before), alternativesOf(after)];
    if (!had || !has) return unchanged ? [] : [breaking('', TOO_INTRICATE)];
    const changes = had.flatMap((alternative) => bestFit(alternative, has, strict));
    // The rules do not see through every combination of keywords, and need not where none has changed.
    if (unchanged) return changes.filter((change) => !change.breaking);
    return has.length > had.length ? [...changes, compatible('', 'accepts another alternative')] : changes;
  }

  function compare(before: readonly Schema[], after: readonly Schema[], strict: boolean): Change[] {
    if (before.length + after.length === 0) return [];
    const [had, has] = [[...new Set(before)], [...new Set(after)]];
    const key = `${strict} ${had.map(({ id }) => id)} ${has.map(({ id }) => id)}`;
    const [known, pending] = [results.get(key), open.get(key)];
    if (pending) pending.assumed = true;
    if (known || pending) return known ?? [];

    const [state, earlier] = [{ assumed: false }, results.size];
    open.set(key, state);
    const found = compareAnew(had, has, strict);
    open.delete(key);
    // What was found compatible on a wrong assumption has to be looked at again.
    if (state.assumed && breaks(found))
      for (const [other, changes] of [...results].slice(earlier)) if (!breaks(changes)) results.delete(other);
    const distinct = [...new Map(found.toReversed().map((one) => [origins.get(one) ?? one, one])).values()].reverse();
    results.set(key, distinct);
    return distinct;
  }

  function comparison(strict: boolean): Comparison {
    return {
      strict,
      implies: (narrow, wide) => !breaks(compare(narrow, wide, true)),
      changes: (path, before, after) =>
        compare(before, after, strict).map((change) => {
          const moved = { ...change, subject: path + change.subject };
          origins.set(moved, origins.get(change) ?? change);
          return moved;
        }),
    };
  }
  return comparison;
}

/**
 * How a JSON Schema has changed, judged by what a caller may send. A change is breaking unless the rules show that it
 * is not. `strict` also counts the members that the earlier schema did not mention, and nothing but acceptance.
 */
export function schemaChanges(subject: string, before: unknown, after: unknown, strict = false): Change[] {
  if (sortedJson(before) === sortedJson(after)) return [];
  const read = schemaReader();
  try {
    const changes = comparer()(strict).changes(subject, [read(before)], [read(after)]);
    return [...new Map(changes.map((change) => [JSON.stringify(change), change])).values()];
  } catch (error) {
    // Past the limit on steps, or that of the call stack.
    if (error instanceof RangeError) return [breaking(subject, TOO_INTRICATE)];
    throw error;
  }
}
