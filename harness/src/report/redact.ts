import { isObject, stringAt } from '@seamline/protocols/json';
import type { Trace } from '../trace/trace.ts';
import { encodedForms, escapedForms } from './secret-forms.ts';
import { type Secrets, secretsIn, secretsInText } from './secrets.ts';

type Replacer = (text: string, key: string) => string;

/** The words after which a short secret that the user named is taken to be one. */
const USUAL_NAMES = ['token', 'secret', 'password', 'key', 'Bearer'];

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

/** Only for the forms that occur in `all`, the longest first, since one secret may hold another. */
function replacers(secrets: Secrets, all: string): Replacer[] {
  const found: { size: number; replace: Replacer }[] = [];
  for (const [index, [secret, [...names]]] of [...secrets].entries()) {
    const placeholder = `[secret-${index + 1}]`;
    const distinctive = isDistinctive(secret, names);
    const forms = new Set(distinctive ? [...escapedForms(secret), ...encodedForms(secret)] : escapedForms(secret));
    const present = [...forms].filter((form) => all.includes(form));
    if (distinctive) {
      for (const form of present)
        found.push({ size: form.length, replace: (text) => text.replaceAll(form, placeholder) });
    } else if (present.length > 0) found.push({ size: 0, replace: inPlace(secret, names, placeholder) });
  }
  return found.sort((a, b) => b.size - a.size).map(({ replace }) => replace);
}

function mapTexts(item: unknown, change: Replacer, key = ''): unknown {
  if (typeof item === 'string') return change(item, key);
  if (typeof item === 'number') {
    const changed = key === 'cvc' || key === 'number' ? change(String(item), key) : String(item);
    return changed === String(item) ? item : changed;
  }
  if (Array.isArray(item)) return item.map((one) => mapTexts(one, change, key));
  if (!isObject(item)) return item;
  return Object.fromEntries(
    Object.entries(item).map(([name, member]) => [change(name, ''), mapTexts(member, change, name)]),
  );
}

function withoutSecrets<Value>(value: Value, secrets: Secrets): Value {
  if (secrets.size === 0) return value;
  const texts = new Set<string>();
  mapTexts(value, (text) => {
    texts.add(text);
    return text;
  });
  const due = replacers(secrets, [...texts].join('\0'));
  const change: Replacer = (text, key) => due.reduce((last, replace) => replace(last, key), text);
  // Only texts change, so the type stays.
  return due.length > 0 ? (mapTexts(value, change) as Value) : value;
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
