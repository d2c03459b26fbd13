import { stringAt, walk } from '@seamline/protocols/json';
import type { Exchange, Trace } from '../../core/trace/trace.ts';
import { HARMLESS_HEADER } from './harmless-names.ts';
import { secretsInFragments, secretsInText, secretsInTraffic } from './in-traffic.ts';
import { replaceInUrls } from './in-urls.ts';
import { type Replacement, type Replacer, replacersOf } from './replacer.ts';
import { namedSecrets, reachOf, type Secret } from './secret.ts';

/** V8 hashes a longer text by its length alone, so many of them make a map slow. */
const LONGEST_HASHED = 16_383;

/** The placeholder in a file that is committed, where a number would change from one run to the next. */
export const UNNUMBERED = '[secret]';

/** The ids and harmless headers of a trace. An unknown header that repeats one does not make a secret of it. */
function openValues(exchanges: readonly Exchange[]): Set<string> {
  const messages = exchanges.flatMap((one) => (one.kind === 'http' ? [one.request, one.response ?? one.request] : []));
  return new Set(
    messages.flatMap(({ headers, body = '' }) => [
      ...Object.entries(headers).flatMap(([name, value]) => (HARMLESS_HEADER.test(name) ? value : [])),
      ...[...body.matchAll(/"id"\s*:\s*"([^"]+)/g)].map(([, id = '']) => id),
    ]),
  );
}

function replacementsOf(
  secrets: readonly Secret[],
  exchanges: readonly Exchange[],
  placeholderOf: (secret: Secret) => string,
): Replacement[] {
  const hosts = new Set(exchanges.map(({ request }) => /\/\/([^/:?#]*)/.exec(request.url)?.[1]));
  let open: Set<string> | undefined;
  function isOpen({ value, kind }: Secret): boolean {
    if (kind === 'unknown') open ??= openValues(exchanges);
    return hosts.has(value.replace(/:\d+$/, '')) || (kind === 'unknown' && open?.has(value) === true);
  }
  return secrets.map((secret) => {
    const reach = reachOf(secret);
    return {
      ...secret,
      placeholder: placeholderOf(secret),
      reach: reach === 'name' || isOpen(secret) ? 'name' : reach,
    };
  });
}

function distinct(secrets: readonly Secret[]): Secret[] {
  const real = secrets.filter(({ value }) => !/^(\s*|\[secret(-\d+)?\])$/.test(value));
  return [...new Map(real.map((one) => [`${one.kind} ${one.name} ${one.value}`, one])).values()];
}

/** The secrets of a trace, after those named to `keepSecret`. Placeholders are numbered in this order. */
export function secretsIn(exchanges: readonly Exchange[]): Secret[] {
  return distinct([...namedSecrets(), ...secretsInTraffic(exchanges)]);
}

/** Copies only what holds a change. */
function mapTexts(item: unknown, change: Replacer, key = ''): unknown {
  if (typeof item === 'string') return change(item, key);
  if (typeof item === 'number') {
    const changed = /^(cv[cv]|pan|pin|(card_?)?number)$/i.test(key) ? change(String(item), key) : String(item);
    return changed === String(item) ? item : changed;
  }
  if (typeof item !== 'object' || item === null) return item;
  if (Array.isArray(item)) {
    const items = item.map((one) => mapTexts(one, change, key));
    return items.every((one, index) => one === item[index]) ? item : items;
  }
  const entries = Object.entries(item);
  let changed = false;
  for (const entry of entries) {
    const [name, member] = entry;
    entry[0] = change(name, '');
    entry[1] = mapTexts(member, change, name);
    changed ||= entry[0] !== name || entry[1] !== member;
  }
  return changed ? Object.fromEntries(entries) : item;
}

function replaced<Value>(value: Value, replacers: readonly Replacer[]): Value {
  // Most texts of a run are met many times.
  const byKey = new Map<string, Map<string, string>>();
  function change(given: string, key: string): string {
    const known = byKey.get(key) ?? new Map<string, string>();
    const earlier = known.get(given);
    if (earlier !== undefined) return earlier;
    const text = replacers.reduce((last, replace) => replace(last, key), given);
    if (given.length < LONGEST_HASHED) byKey.set(key, known.set(given, text));
    return text;
  }
  // Only texts change, so the type stays.
  return mapTexts(value, change) as Value;
}

/** Replaces the trace's secrets, and those named to `keepSecret`, in every text of a value. Equal secrets look equal. */
export function redact<Value>(value: Value, { exchanges }: Pick<Trace, 'exchanges'>): Value {
  const own = secretsInFragments(stringAt(value) ?? stringAt(value, 'rerun') ?? '');
  const secrets = distinct([...secretsIn(exchanges), ...own]);
  const numbers = new Map<string, number>();
  function placeholderOf({ value: text }: Secret): string {
    if (!numbers.has(text)) numbers.set(text, numbers.size + 1);
    return `[secret-${numbers.get(text)}]`;
  }
  const replacers = replacersOf(replacementsOf(secrets, exchanges, placeholderOf));
  return replaced(value, [...replacers, (text) => replaceInUrls(text, placeholderOf)]);
}

/** For a message that belongs to no run. */
export function redactText(text: string): string {
  return redact(text, { exchanges: [] });
}

/** For a file that is committed and read again. A plain query value of the target's own stays, since a route needs it. */
export function redactStored<Value>(value: Value): Value {
  const texts: string[] = [];
  walk(value, (item, path) => {
    texts.push(stringAt(item) ?? '', String(path.at(-1)));
  });
  const found = texts.flatMap(secretsInText).filter((one) => one.kind === 'credential' || reachOf(one) !== 'name');
  return replaced(value, replacersOf(replacementsOf(distinct([...namedSecrets(), ...found]), [], () => UNNUMBERED)));
}
