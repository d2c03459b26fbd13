import { at, isObject, type JsonObject, type JsonPath, walk } from '@seamline/protocols/json';
import { nearest, unknownWord } from './spelling.ts';

const REFERENCE = /\$\{([^}]*)\}/g;

/** A reference that leads nowhere. `slip`: a member with nearly that name is there. */
export class UnknownVariable extends Error {
  readonly slip: boolean;

  constructor(message: string, slip: boolean) {
    super(message);
    this.slip = slip;
  }
}

/** `quote.line_items[0].item` as a path. */
export function pathOf(reference: string): string[] {
  return reference.split(/[.[\]\s|]+/).filter(Boolean);
}

/** Every `${…}` in a value, with the place of the text that holds it. */
export function referencesIn(value: unknown): { reference: string; path: JsonPath }[] {
  const found: { reference: string; path: JsonPath }[] = [];
  walk(value, (text, path) => {
    if (typeof text === 'string')
      for (const [, reference = ''] of text.matchAll(REFERENCE)) found.push({ reference, path });
  });
  return found;
}

function swapCase(text: string): string {
  return text.replace(/[a-z]/gi, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase()));
}

function lookUp(reference: string, variables: JsonObject): unknown {
  const [, plain] = /^(.*)\|\s*swapcase\s*$/.exec(reference) ?? [];
  if (plain !== undefined) return swapCase(String(lookUp(plain, variables)));
  let value: unknown = variables;
  for (const [depth, key] of pathOf(reference).entries()) {
    const known = isObject(value) ? Object.keys(value) : [];
    value = at(value, key);
    if (value !== undefined) continue;
    const message =
      depth === 0 ? unknownWord('variable', key, known) : `In \${${reference}}: ${unknownWord('member', key, known)}`;
    throw new UnknownVariable(message, nearest(key, known) !== undefined);
  }
  return value;
}

/** A text that is one reference becomes that value, of whatever type. In a longer text the value is written out. */
export function fillIn(value: unknown, variables: JsonObject): unknown {
  if (Array.isArray(value)) return value.map((item) => fillIn(item, variables));
  if (isObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fillIn(item, variables)]));
  if (typeof value !== 'string') return value;
  const [, whole] = /^\$\{([^}]*)\}$/.exec(value) ?? [];
  if (whole !== undefined) return lookUp(whole, variables);
  return value.replace(REFERENCE, (_, reference: string) => {
    const found = lookUp(reference, variables);
    return typeof found === 'string' ? found : JSON.stringify(found);
  });
}
