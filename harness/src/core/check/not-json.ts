import { parseJson } from '@seamline/protocols/json';
import { quoted } from './check.ts';

function visible(text: string): string {
  const hex = (character: string): string => character.charCodeAt(0).toString(16).padStart(4, '0');
  return quoted(text).replace(/[\p{C}\p{Z}]/gu, (character) => (character === ' ' ? ' ' : `\\u${hex(character)}`));
}

/** Why a body cannot be parsed, to follow "the body" in a sentence. Undefined if it is JSON. */
export function whyNotJson(body = ''): string | undefined {
  if (parseJson(body) !== undefined) return undefined;
  if (body.trim() === '') return 'is empty';
  const [start, end] = [body.indexOf('{'), body.lastIndexOf('}') + 1];
  if (start >= 0 && parseJson(body.slice(start, end)) !== undefined) {
    if (/^[ \t\r\n]*\{/.test(body)) return `is not JSON: ${visible(body.slice(end))} comes after the closing "}"`;
    const stray = body.slice(0, start);
    return `is not JSON: ${stray === '\ufeff' ? 'a byte order mark (U+FEFF)' : visible(stray)} comes before the opening "{"`;
  }
  return /^\s*</.test(body) ? 'is HTML or XML, and not JSON' : 'is not JSON';
}
