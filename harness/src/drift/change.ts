import { at, type JsonObject, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';

/** One difference from a lock. It is breaking if a caller that worked against the lock may now fail. */
export interface Change {
  breaking: boolean;
  /** What changed, such as `tool add_to_cart on /cart, input quantity`. */
  subject: string;
  description: string;
}

export function breaking(subject: string, description: string): Change {
  return { breaking: true, subject, description };
}

export function compatible(subject: string, description: string): Change {
  return { breaking: false, subject, description };
}

export function missingFrom<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  const present = new Set(others);
  return items.filter((item) => !present.has(item));
}

/** Losing an entry breaks, gaining one does not, and `both` compares those that stay. */
export function compareEntries<Entry>(
  subjectOf: (name: string) => string,
  before: Readonly<Record<string, Entry>>,
  after: Readonly<Record<string, Entry>>,
  both: (subject: string, before: Entry, after: Entry) => Change[] = () => [],
): Change[] {
  const [had, has] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [
    ...[...had].flatMap(([name, old]) => {
      const now = has.get(name);
      return now === undefined ? breaking(subjectOf(name), 'was removed') : both(subjectOf(name), old, now);
    }),
    ...missingFrom([...has.keys()], [...had.keys()]).map((name) => compatible(subjectOf(name), 'was added')),
  ];
}

/** A list as a map, so that its order does not count. */
export function keyed(entries: readonly unknown[], ...members: string[]): JsonObject {
  const keyOf = (entry: unknown): string =>
    members.length > 0 ? members.flatMap((name) => stringAt(entry, name) ?? []).join(' ') : String(entry);
  return Object.fromEntries(entries.map((entry) => [keyOf(entry), entry]));
}

/** Any difference that no finer rule speaks of. `breaks` names the members on which callers depend. */
export function otherChanges(
  subject: string,
  before: unknown,
  after: unknown,
  known: readonly string[],
  breaks: readonly string[] = [],
): Change[] {
  const names = new Set([...Object.keys(objectAt(before)), ...Object.keys(objectAt(after))]);
  return missingFrom([...names], known).flatMap((name) => {
    const [had, has] = [sortedJson(at(before, name)) || 'nothing', sortedJson(at(after, name)) || 'nothing'];
    if (had === has) return [];
    const values = had.length + has.length < 200 ? ` from ${had} to ${has}` : '';
    return (breaks.includes(name) ? breaking : compatible)(subject, `changed its ${name}${values}`);
  });
}
