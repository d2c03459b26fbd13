import { searchFor } from '../../core/text-search.ts';
import { encodedForms, escapedForms } from './forms.ts';
import type { Reach, Secret } from './secret.ts';

/** `key` is the name of the member or header that holds the text. */
export type Replacer = (text: string, key: string) => string;

export interface Replacement extends Secret {
  reach: Reach;
  placeholder: string;
}

/** The words after which a short secret without a name of its own is taken to be one. */
const USUAL_NAMES = ['token', 'secret', 'password', 'key', 'bearer '];
/** A word may start right after an escape such as %20 or \n, although that ends in a letter or digit. */
const NO_ESCAPE = String.raw`(?<!%[\dA-Fa-f]{2}|\\[nrt]|\\u[\dA-Fa-f]{4})`;
const SEPARATOR = String.raw`(?:\\*["']?\s{0,8}[:=]\s{0,8}\[?\\*["']?|%3D)`;
/** So much of a secret's start is recognised before an ellipsis. */
const SHORTEST_START = 8;

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

function longestFirst(texts: Iterable<string>): string[] {
  return [...texts].sort((a, b) => b.length - a.length);
}

function byForm(replacements: readonly Replacement[], formsOf: (value: string) => string[]): Map<string, string> {
  const placeholders = new Map(replacements.map(({ value, placeholder }) => [value, placeholder]));
  for (const [value, placeholder] of [...placeholders])
    for (const form of formsOf(value)) if (!placeholders.has(form)) placeholders.set(form, placeholder);
  return placeholders;
}

/** The longest form goes first, since one secret may hold another. */
function anywhere(replacements: readonly Replacement[]): Replacer {
  const placeholders = byForm(replacements, (value) => [...escapedForms(value), ...encodedForms(value)]);
  const formsIn = searchFor(placeholders.keys());
  return (text) =>
    longestFirst(formsIn(text)).reduce((last, form) => last.replaceAll(form, placeholders.get(form) ?? ''), text);
}

/** A message that quotes only the start of a text may end in the middle of a secret. */
function cutShort(replacements: readonly Replacement[]): Replacer {
  const byStart = new Map(replacements.map((one) => [one.value.slice(0, SHORTEST_START), one]));
  function withoutStart(word: string): string {
    for (let place = 0; place + SHORTEST_START <= word.length; place++) {
      const secret = byStart.get(word.slice(place, place + SHORTEST_START));
      if (secret?.value.startsWith(word.slice(place))) return word.slice(0, place) + secret.placeholder;
    }
    return word;
  }
  return (text) =>
    /…|\.\.\./.test(text) ? text.replace(/(?<![^\s"])[^\s"]{8,2000}?(?=…|\.\.\.)/g, withoutStart) : text;
}

function asWords(replacements: readonly Replacement[]): Replacer {
  const placeholders = byForm(replacements, escapedForms);
  const words = longestFirst(placeholders.keys()).map(literal).join('|');
  // A number in JSON is an amount, unless its name says otherwise.
  const pattern = new RegExp(String.raw`(?<![\p{L}\p{N}]${NO_ESCAPE})(?<!":\s?)(?:${words})(?![\p{L}\p{N}])`, 'gu');
  return (text) => text.replace(pattern, (word) => placeholders.get(word) ?? word);
}

type ByName = Map<string, { placeholders: Map<string, string>; lengths: Set<number> }>;

function indexByName(replacements: readonly Replacement[]): ByName {
  const byName: ByName = new Map();
  for (const { value, name: given, kind, placeholder } of replacements) {
    const own = kind === 'unknown' ? [given] : [given, given.replace(/=$/, ''), ...(given ? [] : USUAL_NAMES)];
    for (const name of own.filter(Boolean).map((one) => one.toLowerCase())) {
      const known = byName.get(name) ?? { placeholders: new Map<string, string>(), lengths: new Set<number>() };
      byName.set(name, known);
      for (const form of escapedForms(value)) {
        known.placeholders.set(form, placeholder);
        known.lengths.add(form.length);
      }
    }
  }
  return byName;
}

/** A secret such as "ok" or "123" is replaced only where it follows one of its names. */
function afterNames(byName: ByName): Replacer {
  const names = longestFirst(new Set([...byName.keys()].map((name) => name.replace(/[= ]$/, ''))));
  const pattern = new RegExp(`(?<![a-z]${NO_ESCAPE})(${names.map(literal).join('|')})(${SEPARATOR}| )`, 'gi');
  return (text) => {
    let [result, done] = ['', 0];
    for (const { 0: lead, 1: name = '', 2: separator = '', index } of text.matchAll(pattern)) {
      const start = index + lead.length;
      const endings = separator === ' ' ? [' '] : /^(=|%3D)/i.test(separator) ? ['=', ''] : [''];
      const found = endings.flatMap((ending) => {
        const { placeholders, lengths = [] } = byName.get(name.toLowerCase() + ending) ?? {};
        return [...lengths].flatMap((length) => {
          const placeholder = placeholders?.get(text.slice(start, start + length));
          return placeholder && !/[\w-]/.test(text.charAt(start + length)) ? { placeholder, length } : [];
        });
      });
      const [longest] = found.sort((a, b) => b.length - a.length);
      if (!longest || start < done) continue;
      // A number in JSON becomes a string, so that the document still parses.
      const quote = /^(\\*")\s*:\s*$/.exec(separator)?.[1] ?? '';
      result += text.slice(done, start) + quote + longest.placeholder + quote;
      done = start + longest.length;
    }
    return result + text.slice(done);
  };
}

/** Whole values go first, since one that has lost a part is no longer recognised. */
export function replacersOf(replacements: readonly Replacement[]): Replacer[] {
  const long = replacements.filter(({ reach }) => reach === 'anywhere');
  const words = replacements.filter(({ reach }) => reach === 'word');
  const byName = indexByName(replacements.filter(({ reach }) => reach !== 'anywhere'));
  return [
    (text, key) => byName.get(key.toLowerCase())?.placeholders.get(text) ?? text,
    ...(long.length > 0 ? [anywhere(long), cutShort(long)] : []),
    ...(byName.size > 0 ? [afterNames(byName)] : []),
    ...(words.length > 0 ? [asWords(words)] : []),
  ];
}
