import { at, isObject, type JsonObject, objectAt, sortedJson, stringAt } from '@seamline/protocols/json';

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

/** Members that only tell a person something, wherever they are. */
const TEXTS = /^(description|title|display_?name|documentation_?url|icon_?url|logo(_?url)?|x-.*)$/i;
/** Members that offer nothing while they are absent, so that more in them is never worse. */
const OFFERS =
  /^(supports|allows)_|^(delegate|color_scheme|multi_destination|method_combinations|providers|scopes|refreshUrl)$/;
/** Lists that may grow. One that appears may be a new limit. */
const CHOICES = /^(supported|allowed|accepted|available)|(supported|brands|networks|instrument_schemas)$/i;

/** Whether a caller that relied on one setting is known to be served by the other. */
function keeps(name: string, before: unknown, after: unknown, offered = false): boolean {
  if (TEXTS.test(name) || sortedJson(before) === sortedJson(after)) return true;
  if (!before && (offered || OFFERS.test(name))) return true;
  const offers = OFFERS.test(name) || CHOICES.test(name);
  if (Array.isArray(before) && Array.isArray(after)) {
    const [had, has] = [before.map(sortedJson), after.map(sortedJson)];
    return missingFrom(had, has).length === 0 && (offers || offered || missingFrom(has, had).length === 0);
  }
  if (!isObject(before ?? {}) || !isObject(after ?? {})) return false;
  return Object.keys({ ...objectAt(before), ...objectAt(after) }).every((key) =>
    keeps(key, at(before, key), at(after, key), offers && isObject(before)),
  );
}

interface Members {
  /** Finer rules speak of these. */
  compared?: readonly string[];
  /** No caller depends on these. */
  harmless?: readonly string[];
  /** These bind a caller from the moment that they appear. Any other member that is new can be ignored. */
  binding?: readonly string[];
}

/** The differences that no finer rule speaks of. Each is breaking unless it is known to be safe. */
export function otherChanges(
  subject: string,
  before: unknown,
  after: unknown,
  { compared = [], harmless = [], binding = [] }: Members,
): Change[] {
  return missingFrom(Object.keys({ ...objectAt(before), ...objectAt(after) }), compared).flatMap((name) => {
    const [old, now] = [at(before, name) ?? undefined, at(after, name) ?? undefined];
    const [had, has] = [sortedJson(old) || 'nothing', sortedJson(now) || 'nothing'];
    if (had === has) return [];
    const safe = harmless.includes(name) || (old === undefined && !binding.includes(name)) || keeps(name, old, now);
    const values = had.length + has.length < 200 ? ` from ${had} to ${has}` : '';
    return (safe ? compatible : breaking)(subject, `changed its ${name}${values}`);
  });
}

/** An object without some of its members. */
export function without(value: unknown, ...names: string[]): JsonObject {
  return Object.fromEntries(Object.entries(objectAt(value)).filter(([name]) => !names.includes(name)));
}
