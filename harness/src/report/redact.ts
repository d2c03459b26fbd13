import { stringAt } from '@seamline/protocols/json';
import { searchFor } from '../text-search.ts';
import type { Trace } from '../trace/trace.ts';
import { encodedForms, escapedForms } from './secret-forms.ts';
import { type Secrets, secretsIn, secretsInText } from './secrets.ts';

type Replacer = (text: string, key: string) => string;

/** The words after which a short secret that the user named is taken to be one. */
const USUAL_NAMES = ['token', 'secret', 'password', 'key', 'Bearer'];

/** V8 hashes a longer text by its length alone, so many of them make a map slow. */
const LONGEST_HASHED = 16_383;

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Whether a text is unlikely to mean anything else. A cookie often holds a date, a locale or a host name. */
function isDistinctive(secret: string, names: readonly string[]): boolean {
  if (names.every((name) => name.startsWith('cookie '))) return secret.length >= 16 && /\d/.test(secret);
  return secret.length >= 12 || (secret.length >= 8 && !/^([A-Z]?[a-z]+|\d+)$/.test(secret));
}

/** A secret such as "ok" or "123" is replaced only where it follows one of its names, or is the value of such a key. */
function inPlace(secret: string, given: readonly string[], placeholder: string): Replacer {
  const names = given.flatMap((name) => (name === 'secret' ? USUAL_NAMES : name.replace(/^cookie /, '')));
  const value = [...new Set(escapedForms(secret))].map(literal).join('|');
  const after = `(?:${names.map(literal).join('|')})(?:\\\\*"?\\s{0,8}[:=]\\s{0,8}\\\\*"?|%3D)`;
  const scheme = names.some((name) => /^(bearer|basic|dpop)$/i.test(name)) ? '|(?:Bearer|Basic|DPoP) ' : '';
  const userInfo = names.includes('password') ? '|://[^\\s/:@]*:' : '';
  const pattern = new RegExp(`(${after}${scheme}${userInfo})(?:${value})(?![\\w-])`, 'gi');
  return (text, key) => {
    if (text === secret && (names.includes(key) || (given.includes('secret') && key.includes('-')))) return placeholder;
    // A number in JSON becomes a string, so that the document still parses.
    return text.replace(pattern, (_, lead: string) => lead + (/":\s*$/.test(lead) ? `"${placeholder}"` : placeholder));
  };
}

/** The longest form goes first, since one secret may hold another. */
function replacerOf(secrets: Secrets): Replacer {
  const placeholders = new Map<string, string>();
  const short: { forms: string[]; replace: Replacer }[] = [];
  for (const [index, [secret, [...names]]] of [...secrets].entries()) {
    const placeholder = `[secret-${index + 1}]`;
    const forms = [...new Set(escapedForms(secret))];
    if (!isDistinctive(secret, names)) short.push({ forms, replace: inPlace(secret, names, placeholder) });
    else
      for (const form of [...forms, ...encodedForms(secret)])
        if (!placeholders.has(form)) placeholders.set(form, placeholder);
  }
  const formsIn = searchFor(placeholders.keys());
  // Most texts of a run are met many times.
  const known = new Map<string, string>();
  function withoutForms(given: string): string {
    const forms = formsIn(given).sort((a, b) => b.length - a.length);
    const text = forms.reduce((last, form) => last.replaceAll(form, placeholders.get(form) ?? ''), given);
    if (given.length < LONGEST_HASHED) known.set(given, text);
    return text;
  }
  return (given, key) => {
    let text = known.get(given) ?? withoutForms(given);
    for (const { forms, replace } of short) if (forms.some((form) => text.includes(form))) text = replace(text, key);
    return text;
  };
}

/** Copies only what holds a change. */
function mapTexts(item: unknown, change: Replacer, key = ''): unknown {
  if (typeof item === 'string') return change(item, key);
  if (typeof item === 'number') {
    const changed = key === 'cvc' || key === 'number' ? change(String(item), key) : String(item);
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

function withoutSecrets<Value>(value: Value, secrets: Secrets): Value {
  // Only texts change, so the type stays.
  return secrets.size === 0 ? value : (mapTexts(value, replacerOf(secrets)) as Value);
}

/** Replaces the trace's secrets, and those named to `keepSecret`, in every text of a value. Equal secrets look equal. */
export function redact<Value>(value: Value, { exchanges }: Pick<Trace, 'exchanges'>): Value {
  const secrets = secretsIn(exchanges);
  secretsInText(secrets, stringAt(value) ?? stringAt(value, 'rerun') ?? '');
  return withoutSecrets(value, secrets);
}

/** For a message that belongs to no run. */
export function redactText(text: string): string {
  return redact(text, { exchanges: [] });
}
