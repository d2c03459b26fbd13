import { numberAt, sortedJson } from '@seamline/protocols/json';
import { breaking, type Change, compatible, missingFrom } from '../change.ts';
import type { Alternative } from './alternatives.ts';
import { TYPES, type Type, typeOf } from './keywords.ts';
import type { Rule } from './rule.ts';

const NUMBERS: Type[] = ['integer', 'fraction'];
const SIZES: Record<string, Type[]> = { imum: NUMBERS, Length: ['string'], Items: ['array'], Properties: ['object'] };

/** A keyword says nothing of the values of other types. */
export function bothAllow(before: Alternative, after: Alternative, ...types: Type[]): boolean {
  return types.some((type) => before.types.includes(type) && after.types.includes(type));
}

function* typeChanges({ types: had }: Alternative, { types: has }: Alternative): Iterable<Change> {
  const named = (types: Type[]): string =>
    types.length === TYPES.length ? 'anything' : types.join(' or ').replace(/(integer or )?fraction/, 'number');
  const description = `changed its type from ${named(had)} to ${named(has)}`;
  if (missingFrom(had, has).length > 0) yield breaking('', description);
  else if (missingFrom(has, had).length > 0) yield compatible('', description);
}

function* choiceChanges(before: Alternative, after: Alternative): Iterable<Change> {
  const few = before.types.every((type) => type === 'boolean' || type === 'null');
  const all = few ? [true, false, null].filter((one) => before.types.includes(typeOf(one))) : undefined;
  const [had, has] = [(before.choices ?? all)?.map(sortedJson), after.choices?.map(sortedJson)];
  if (had && has) {
    const [lost, gained] = [missingFrom(had, has), missingFrom(has, had)];
    if (lost.length > 0) yield breaking('', `no longer accepts ${lost.join(', ')}`);
    if (gained.length > 0) yield compatible('', `now also accepts ${gained.join(', ')}`);
  } else if (has) yield breaking('', `now accepts only ${has.join(', ')}`);
  else {
    if (before.choices) yield compatible('', 'is no longer limited to a list of values');
    yield* typeChanges(before, after);
  }
}

interface Bound {
  /** Grows as the bound gets tighter. */
  tightness: number;
  exclusive: boolean;
  text: string;
}

function tighter(a: Bound, b: Bound): number {
  return a.tightness === b.tightness ? Number(a.exclusive) - Number(b.exclusive) : a.tightness - b.tightness;
}

function boundOf({ parts }: Alternative, keyword: string, sign: number, whole: boolean): Bound {
  const stated = parts.flatMap(({ values }) =>
    [keyword, keyword.replace('m', 'exclusiveM')].flatMap((name): Bound[] => {
      const [limit, exclusive] = [numberAt(values, name), name !== keyword];
      if (limit === undefined) return [];
      const [tightness, text] = [sign * limit, `${limit}${exclusive ? ' (exclusive)' : ''}`];
      // Among integers, "above 0" is "1 or more".
      const rounded = exclusive ? Math.floor(tightness) + 1 : Math.ceil(tightness);
      return [whole ? { tightness: rounded, exclusive: false, text } : { tightness, exclusive, text }];
    }),
  );
  const loosest = sign > 0 && keyword !== 'minimum' ? 0 : Number.NEGATIVE_INFINITY;
  const none = { tightness: loosest, exclusive: false, text: 'none' };
  return stated.reduce((a, b) => (tighter(b, a) >= 0 ? b : a), none);
}

function sizeOf(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' ? [...value].length : Object.keys(Object(value)).length;
}

/** Whether the values are listed, and those of these types all pass a test of their size. */
function allListed({ choices }: Alternative, types: Type[], passes: (size: number) => boolean): boolean {
  return choices?.every((one) => !types.includes(typeOf(one)) || passes(sizeOf(one))) ?? false;
}

function* boundChanges(before: Alternative, after: Alternative): Iterable<Change> {
  for (const [size, types] of Object.entries(SIZES)) {
    if (!bothAllow(before, after, ...types)) continue;
    const whole = !before.types.includes('fraction');
    for (const [keyword, sign] of Object.entries({ [`min${size}`]: 1, [`max${size}`]: -1 })) {
      const [had, has] = [boundOf(before, keyword, sign, whole), boundOf(after, keyword, sign, whole)];
      if (tighter(has, had) === 0) continue;
      const within = (one: number): boolean => tighter(has, { ...has, tightness: sign * one, exclusive: false }) <= 0;
      const safe = tighter(has, had) < 0 || allListed(before, types, within);
      yield (safe ? compatible : breaking)('', `changed its ${keyword} from ${had.text} to ${has.text}`);
    }
  }
}

function* stepChanges(before: Alternative, after: Alternative): Iterable<Change> {
  const steps = ({ parts }: Alternative): number[] =>
    parts.flatMap(({ values }) => numberAt(values, 'multipleOf') ?? []);
  const [had, has] = [steps(before), steps(after)];
  if (!bothAllow(before, after, ...NUMBERS) || had.join() === has.join()) return;
  // To 15 digits, since 0.3 / 0.1 is not quite 3.
  const divides = (step: number, one: number): boolean => Number.isInteger(Number((one / step).toPrecision(15)));
  const known = before.types.includes('fraction') ? had : [...had, 1];
  const safe = has.every(
    (step) => known.some((one) => divides(step, one)) || allListed(before, NUMBERS, (one) => divides(step, one)),
  );
  const description = `changed its step from ${known.join(' and ') || 'any'} to ${has.join(' and ') || 'any'}`;
  yield (safe ? compatible : breaking)('', description);
}

/** Patterns, formats, references to other files, and whatever else no rule knows, are safe only to keep or to drop. */
function* textChanges(before: Alternative, after: Alternative): Iterable<Change> {
  const stated = ({ parts }: Alternative): [string, string][] => parts.flatMap(({ texts }) => [...texts]);
  const [had, has] = [stated(before), stated(after)];
  const kept = new Set(had.map(String));
  for (const [keyword, text] of has) {
    if (kept.has(`${keyword},${text}`) || (keyword === 'pattern' && !bothAllow(before, after, 'string'))) continue;
    yield breaking('', `has a new "${keyword}"${text.length < 200 ? `: ${text}` : ''}`);
  }
  const keywords = (all: [string, string][]): string[] => all.map(([keyword]) => keyword);
  for (const keyword of missingFrom(keywords(had), keywords(has))) yield compatible('', `lost its "${keyword}"`);
}

export const VALUE_RULES: readonly Rule[] = [choiceChanges, boundChanges, stepChanges, textChanges];
