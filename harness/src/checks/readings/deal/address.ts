import { at, type JsonPath, listAt, sortedJson, stringAt } from '@seamline/protocols/json';
import type { Statement } from '../../../core/trace/facts.ts';
import { view } from '../../../core/trace/trace.ts';
import { type Values, valuesOf } from './fact.ts';

const MEMBERS = [
  'street_address',
  'extended_address',
  'address_locality',
  'address_region',
  'postal_code',
  'address_country',
] as const;

export type Address = Partial<Record<(typeof MEMBERS)[number], string>>;

/** A text that is there, and not masked. */
export function legibleAt(holder: unknown, member: string): string | undefined {
  const text = stringAt(holder, member)?.trim();
  return text && !/[*•]/.test(text) ? text : undefined;
}

function addressAt(document: unknown, path: JsonPath): Address | undefined {
  const place = at(document, ...path);
  let address: Address | undefined;
  for (const member of MEMBERS) {
    const text = legibleAt(place, member);
    if (!text) continue;
    address ??= {};
    address[member] = text;
  }
  return address;
}

/** Where each shipping method goes, or where an order does. Several methods are told apart by their ids. */
export const addressesIn = view(({ value }: Statement): Values<Address> => {
  const methods = listAt(value, 'fulfillment', 'methods');
  const selected = methods.flatMap((method, index): [string, JsonPath][] => {
    const [places, id] = [listAt(method, 'destinations'), at(method, 'selected_destination_id')];
    const place = id ? places.findIndex((one) => at(one, 'id') === id) : places.length === 1 ? 0 : -1;
    const key = methods.length === 1 ? '' : stringAt(method, 'id');
    const ships = key !== undefined && place >= 0 && at(method, 'type') !== 'pickup';
    return ships ? [[key, ['fulfillment', 'methods', index, 'destinations', place]]] : [];
  });
  const expected = listAt(value, 'fulfillment', 'expectations').map((one) => sortedJson(at(one, 'destination')));
  if (new Set(expected).size === 1) selected.push(['', ['fulfillment', 'expectations', 0, 'destination']]);
  return valuesOf(selected.map(([key, path]) => [key, addressAt(value, path), path]));
});

/** The words of a name or an address, without case, accents or the ways to write an umlaut. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, '')
    .replaceAll('ß', 'ss')
    .replace(/([aou])e/g, '$1');
  return plain.match(/\p{L}+/gu) ?? [];
}

/** "Str" or "Ave" by its start, and "Rd" or "Blvd" by its consonants. */
function abbreviates(short: string, long: string): boolean {
  if (long.startsWith(short)) return true;
  return /^(.[^aeiou]{1,3}|ste)$/.test(short) && new RegExp(`^${[...short].join('.*?')}`, 'u').test(long.slice(0, 40));
}

function isSameName(one: string, other: string): boolean {
  const [few = [], many = []] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  const [short = '', long = ''] = [few.join(''), many.join('')].sort((a, b) => a.length - b.length);
  const matched = few.every((word) => many.some((full) => abbreviates(word, full) || abbreviates(full, word)));
  return matched || long.startsWith(short) || few.join('') === many.map(([initial]) => initial).join('');
}

function streetOf({ street_address = '', extended_address = '' }: Address): string {
  return `${street_address},${extended_address}`
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\d)(st|nd|rd|th)\b/g, '');
}

/**
 * "12a" is another house than "12b". A letter that stands apart is the house's at the end of a line, and elsewhere it may
 * also begin the street's name, as in "12 N Main St".
 */
function numberReadings(street: string): string[] {
  return [/(?<=\d)[ -](?=[a-z]\s*(,|$))/g, /(?<=\d)[ -](?=[a-z]\b)/g].map((gap) =>
    (street.replace(gap, '').match(/\d+(?:[a-z]\b)?/g) ?? []).sort().join(),
  );
}

function isSameStreet(one: Address, other: Address): boolean {
  if (!one.street_address || !other.street_address) return true;
  const [a, b] = [streetOf(one), streetOf(other)];
  return numberReadings(a).some((numbers) => numberReadings(b).includes(numbers)) && isSameName(a, b);
}

/** ZIP+4 extends a ZIP code, and a country's letter may stand before the figures. */
function isSamePostcode(one: string, other: string): boolean {
  const [a = '', b = ''] = [one, other].map((code) =>
    code
      .normalize('NFKC')
      .toUpperCase()
      .replace(/^[A-Z]{1,2}-|\W/g, ''),
  );
  return a === b || (a.length + b.length === 14 && a.slice(0, 5) === b.slice(0, 5));
}

/** A country may be named in any language, so only two codes can be seen to differ. */
function isSameCountry(one: string, other: string): boolean {
  const [a, b] = [one, other].map((code) => code.toUpperCase().replace(/^UK$/, 'GB'));
  return a === b || !/^[A-Z]{2} [A-Z]{2}$/.test(`${a} ${b}`);
}

function agree(one: Address, other: Address, member: keyof Address, same: (a: string, b: string) => boolean): boolean {
  const [a, b] = [one[member], other[member]];
  return a === undefined || b === undefined || same(a, b);
}

/** Whether a carrier would go to the same door. A town may have several names, and the postcode decides. */
export function isSameDoor(one: Address, other: Address): boolean {
  const town = one.postal_code && other.postal_code ? 'postal_code' : 'address_locality';
  return (
    isSameStreet(one, other) &&
    agree(one, other, town, town === 'postal_code' ? isSamePostcode : isSameName) &&
    agree(one, other, 'address_country', isSameCountry)
  );
}

/** Whether two addresses differ only as a shop may fairly normalise one. */
export function isSameAddress(one: Address, other: Address): boolean {
  return isSameDoor(one, other) && agree(one, other, 'address_locality', isSameName);
}
