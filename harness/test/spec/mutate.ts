import { at, isObject, type JsonPath, pointer, walk } from '@seamline/protocols/json';
import { WORDS } from './generate.ts';

const STRANGERS: readonly unknown[] = [undefined, null, true, 7, 'text', [], ['text'], {}, { stranger: 1 }];
const NUMBERS: readonly number[] = [-1, 0, 1, 1.5, 16, 2 ** 40];
const NEAR_MISSES: readonly string[] = [
  'no scheme/a b',
  '/relative',
  '2026-02-30T10:00:00Z',
  '2026-04-08T10:00:00',
  'Com.Example',
];

function replacementsFor(value: unknown): readonly unknown[] {
  if (typeof value === 'string') return [...WORDS, ...NEAR_MISSES];
  if (typeof value === 'number') return NUMBERS;
  if (Array.isArray(value)) return [[...value, ...value], value.slice(1)];
  if (!isObject(value)) return [];
  return [
    { ...value, stranger: 1 },
    { ...value, 'Not a name': Object.values(value)[0] },
  ];
}

/** A copy with one place changed; `undefined` removes what is there. */
function replaced(document: unknown, [key, ...rest]: JsonPath, replacement: unknown): unknown {
  if (key === undefined) return replacement;
  const inner = replaced(at(document, key), rest, replacement);
  if (Array.isArray(document))
    return document.flatMap((item, index) => (index !== key ? [item] : inner === undefined ? [] : [inner]));
  const entries = Object.entries({ ...(isObject(document) && document), [key]: inner });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Copies of a document with one change each, at every kind of place that `visits` has not yet seen often enough. */
export function mutants(document: unknown, visits: Map<string, number>): [change: string, mutant: unknown][] {
  const made: [string, unknown][] = [];
  walk(document, (value, path) => {
    const place = pointer(path).replaceAll(/\/\d+/g, '/*');
    const count = visits.get(place) ?? 0;
    visits.set(place, count + 1);
    if (count >= 1) return;
    for (const replacement of [...STRANGERS, ...replacementsFor(value)]) {
      made.push([`${place} = ${JSON.stringify(replacement)?.slice(0, 60)}`, replaced(document, path, replacement)]);
    }
  });
  return made;
}
