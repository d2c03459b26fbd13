import {
  at,
  below,
  type JsonPath,
  listAt,
  memberOf,
  numberAt,
  objectAt,
  sortedJson,
  stringAt,
} from '@seamline/protocols/json';
import { fail, holds, PASS, quoted, type Verdict } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { money } from './money.ts';

/** The elements of a list, or of lists within lists: `parts(order, 'adjustments', 'totals')`. Objects are entered. */
export function parts(from: Located, ...members: string[]): Located[] {
  let places = [from];
  // Most checks come through here for every answer, and `flatMap` is several times slower than a loop.
  for (const member of members) {
    const next: Located[] = [];
    for (const { exchange, side, path, value: holder } of places) {
      const value = memberOf(holder, member);
      if (value === undefined || value === null) continue;
      const place = below(path, member);
      if (!Array.isArray(value)) next.push({ exchange, side, path: place, value });
      else
        for (let index = 0; index < value.length; index++)
          next.push({ exchange, side, path: below(place, index), value: value[index] });
    }
    if (next.length === 0) return next;
    places = next;
  }
  return places;
}

/** Any value as text. `String` would throw on an object that has a member named `toString`. */
export function textAt(value: unknown, ...path: JsonPath): string {
  return stringAt(value, ...path) ?? JSON.stringify(at(value, ...path)) ?? '';
}

/** Whether two details of a buyer or a context are the same, apart from the case and the spacing that a business may tidy. */
export function isSameDetail(one: unknown, other: unknown): boolean {
  const tidied = (detail: unknown): string =>
    (stringAt(detail) ?? sortedJson(detail ?? null)).toLowerCase().replace(/[\s()-]/g, '');
  return tidied(one) === tidied(other);
}

/** The texts among `parts`. */
export function texts(from: Located | undefined, ...members: string[]): string[] {
  const values = from ? parts(from, ...members).map(({ value }) => value) : [];
  return values.filter((value) => typeof value === 'string');
}

export function statusOf({ value }: Located): string | undefined {
  return stringAt(value, 'status');
}

export function hasActions({ value }: Located): boolean {
  return Object.keys(objectAt(value, 'actions')).length > 0;
}

export function isClosed(checkout: Located): boolean {
  return statusOf(checkout) === 'completed' || statusOf(checkout) === 'canceled';
}

export function hasExpired({ value }: Located, now: number): boolean {
  return Date.parse(stringAt(value, 'expires_at') ?? '') < now;
}

export function messagesOf(answer: Located, type: 'error' | 'warning' | 'info'): Located[] {
  return parts(answer, 'messages').filter(({ value }) => at(value, 'type') === type);
}

/** The sum of the `amount` members. It is NaN if one is no number, which is the schema's to report. */
export function sumOf(entries: readonly Located[]): number {
  return entries.reduce((sum, { value }) => sum + (numberAt(value, 'amount') ?? Number.NaN), 0);
}

export function totalsOf(holder: Located, type: string): Located[] {
  return parts(holder, 'totals').filter(({ value }) => at(value, 'type') === type);
}

/** How many decimal places a line's quantity has. They came with 2026-08-25. */
export function scaleOf({ value }: Located): number {
  return numberAt(value, 'item', 'quantity_unit', 'scale') ?? 0;
}

/** A line's price times its quantity, unrounded. It is NaN if either is no number. */
export function grossOf(line: Located): number {
  const [price, quantity] = [numberAt(line.value, 'item', 'price'), numberAt(line.value, 'quantity')];
  return ((price ?? Number.NaN) * (quantity ?? Number.NaN)) / 10 ** scaleOf(line);
}

export function amountsAgree(place: Located, actual: number, expected: number, message: string): Verdict | undefined {
  if (Number.isNaN(actual + expected)) return undefined;
  if (actual === expected) return PASS;
  return fail(place, message, { expected: money(place, expected), actual: money(place, actual) });
}

/** Holds if no two of the places have the same text. `what` reads "Two {what} …". */
export function distinct(places: readonly Located[], what: string): Verdict[] {
  const seen = new Set<unknown>();
  return places.map((place) => {
    const repeated = seen.has(place.value);
    seen.add(place.value);
    return holds(!repeated, place, repeated ? `Two ${what} ${quoted(place.value)}.` : '');
  });
}

/** How much of each item a basket holds, in a form that can be compared and shown. */
export function basketOf({ value }: Located): string {
  const lines = listAt(value, 'line_items').map(
    (line) => `${textAt(line, 'quantity')} × ${textAt(line, 'item', 'id')}`,
  );
  return lines.sort().join(', ') || 'nothing';
}

/** What a buyer cares about in a checkout or cart, without ids and times. */
export function termsOf(resource: Located): string {
  const totals = listAt(resource.value, 'totals').map((entry) => {
    const amount = textAt(entry, 'amount');
    // Terms are compared as text, so only an amount that money notation shows exactly is put in it.
    return `${textAt(entry, 'type')} ${/^(0|-?[1-9]\d{0,12})$/.test(amount) ? money(resource, Number(amount)) : amount}`;
  });
  return [statusOf(resource) ?? [], basketOf(resource), totals, stringAt(resource.value, 'currency') ?? []]
    .flat()
    .join(', ');
}

export function sameTerms(now: Located, earlier: Located, message: string): Verdict {
  const [actual, expected] = [termsOf(now), termsOf(earlier)];
  if (actual === expected) return PASS;
  const grounds = [now, earlier].flatMap((one) => [inside(one, 'totals'), inside(one, 'status')]);
  return fail(now, message, { expected, actual, grounds });
}
