import { quoted } from '../../core/check/check.ts';
import { matches } from '../../run/scenario/expectations.ts';

/** Something that the assistant called: a page's tool, a UCP operation or the buyer. */
export interface Call {
  name: string;
  input: unknown;
  result: unknown;
}

export interface ExpectedCall {
  call: string;
  with?: unknown;
  result?: unknown;
  optional?: boolean;
}

export type Expected = ExpectedCall | { ordered: Expected[] } | { unordered: Expected[] };

/** The orders of a group that holds groups are tried one by one. */
export const MOST_NESTED = 15;

interface Matching {
  calls: readonly Call[];
  fits(expected: ExpectedCall, call: Call): boolean;
  /** Calls that nothing expects may lie between the others. */
  lenient: boolean;
}

export function isCall(expected: Expected): expected is ExpectedCall {
  return 'call' in expected;
}

export function callsIn(expected: Expected): ExpectedCall[] {
  return isCall(expected)
    ? [expected]
    : ('ordered' in expected ? expected.ordered : expected.unordered).flatMap(callsIn);
}

export function fitsByName(expected: ExpectedCall, call: Call): boolean {
  return expected.call === call.name;
}

export function fitsWhole(expected: ExpectedCall, call: Call): boolean {
  return (
    fitsByName(expected, call) &&
    (expected.with === undefined || matches(expected.with, call.input)) &&
    (expected.result === undefined || matches(expected.result, call.result))
  );
}

/** Whether each of `left` can have one of `right` to itself, by augmenting paths. */
function pairsOff<Left, Right>(
  left: readonly Left[],
  right: readonly Right[],
  fit: (a: Left, b: Right) => boolean,
): boolean {
  const partners = new Map<number, Left>();
  const place = (one: Left, tried: Set<number>): boolean =>
    right.some((other, index) => {
      if (tried.has(index) || !fit(one, other)) return false;
      const rival = partners.get(index);
      tried.add(index);
      if (rival !== undefined && !place(rival, tried)) return false;
      partners.set(index, one);
      return true;
    });
  return left.every((one) => place(one, new Set()));
}

/** If the required calls can be paired off, and those made can too, one pairing does both (Mendelsohn and Dulmage). */
function endsOfCalls(group: readonly ExpectedCall[], start: number, { calls, fits, lenient }: Matching): number[] {
  const required = group.filter(({ optional }) => !optional);
  const last = lenient ? calls.length : Math.min(calls.length, start + group.length);
  const ends: number[] = [];
  for (let end = start + required.length; end <= last; end++) {
    const made = calls.slice(start, end);
    if (!pairsOff(required, made, fits)) continue;
    // Where calls may be passed over, the earliest end leaves the most to what follows.
    if (lenient) return [end];
    if (pairsOff(made, group, (call, expected) => fits(expected, call))) ends.push(end);
  }
  return ends;
}

function endsInAnyOrder(group: readonly Expected[], start: number, matching: Matching): number[] {
  // By the set of members that have been matched, as bits. A set is always reached before its supersets.
  const reached = new Map([[0, new Set([start])]]);
  for (const [done, starts] of reached) {
    for (const [index, member] of group.entries()) {
      const next = done | (1 << index);
      const ends = next === done ? [] : [...starts].flatMap((from) => endsOf(member, from, matching));
      if (ends.length > 0) reached.set(next, new Set([...(reached.get(next) ?? []), ...ends]));
    }
  }
  return [...(reached.get(2 ** group.length - 1) ?? [])];
}

/** The places in the calls at which a match that begins at `start` can end. */
function endsOf(expected: Expected, start: number, matching: Matching): number[] {
  if (isCall(expected)) return endsOfCalls([expected], start, matching);
  if ('ordered' in expected) {
    return expected.ordered.reduce(
      (starts, member) => [...new Set(starts.flatMap((from) => endsOf(member, from, matching)))],
      [start],
    );
  }
  const group = expected.unordered;
  return group.every(isCall) ? endsOfCalls(group, start, matching) : endsInAnyOrder(group, start, matching);
}

export function isFollowed(expected: Expected, matching: Matching): boolean {
  return endsOf(expected, 0, matching).some((end) => matching.lenient || end === matching.calls.length);
}

/** The names alone, as `a, (b & c?)`. */
export function outline(expected: Expected, inner = false): string {
  if (isCall(expected)) return expected.call + (expected.optional ? '?' : '');
  const [members, joint] = 'ordered' in expected ? [expected.ordered, ', '] : [expected.unordered, ' & '];
  const text = members.map((member) => outline(member, true)).join(joint);
  return inner ? `(${text})` : text;
}

/** Says what is wrong with the arguments of calls whose names are right. */
export function wrongArguments(expected: Expected, calls: readonly Call[]): string {
  const unmet = callsIn(expected).filter((one) => !calls.some((call) => fitsWhole(one, call)));
  const missed =
    unmet.find(({ optional }) => !optional) ?? unmet.find((one) => calls.some((call) => fitsByName(one, call)));
  if (!missed) return 'The expected tools were called, but not with the expected arguments in the expected order.';
  const made = calls.filter((call) => fitsByName(missed, call));
  const given = made.filter((call) => fitsWhole({ ...missed, result: undefined }, call));
  return given.length > 0
    ? `Expected ${missed.call} to return ${quoted(missed.result)}, and got ${given.map(({ result }) => quoted(result)).join(', ')}.`
    : `Expected ${missed.call} with ${quoted(missed.with)}, and got ${made.map(({ input }) => quoted(input)).join(', ')}.`;
}
