import { isObject, type JsonObject, type JsonPath, listAt, stringAt, walk } from '@seamline/protocols/json';
import { readAmount } from '@seamline/protocols/money/text';
import { toolValue } from '@seamline/protocols/webmcp/tool';
import { messageOf } from '../../core/errors.ts';
import { select } from '../../core/json-path.ts';

const QUERY = /^\$($|[.[])/;

/** A part of a template that gave nothing. */
export interface Unread {
  path: JsonPath;
  why: string;
}

interface Scope {
  /** What `$` is. */
  source: unknown;
  /** What a pattern searches unless `$in` says otherwise. */
  text: string;
  currency?: string;
  unread: Unread[];
}

function stringsIn(value: unknown): string {
  const strings: string[] = [];
  walk(value, (one) => {
    if (typeof one === 'string') strings.push(one);
  });
  return strings.join('\n');
}

/** What a tool said in words: the text parts of an MCP result, or else every string in its output. */
export function toolText(output: unknown): string {
  const parts = listAt(output, 'content').flatMap((part) => stringAt(part, 'text') ?? []);
  return stringsIn(parts.length > 0 ? parts : output);
}

function miss(scope: Scope, path: JsonPath, why: string): undefined {
  scope.unread.push({ path, why });
}

function matches({ $match, $in }: JsonObject, scope: Scope, path: JsonPath): RegExpExecArray[] {
  if (typeof $in === 'string' && !QUERY.test($in)) {
    miss(scope, [...path, '$in'], `${JSON.stringify($in)} has to be a path, such as $.${$in}`);
    return [];
  }
  const text = $in === undefined ? scope.text : stringsIn(read($in, scope, [...path, '$in']));
  // Locales put a no-break space beside a currency, which nobody would think to type into a pattern.
  const spaces = /[\u00a0\u202f\u2009]/g;
  const found = [...text.replace(spaces, ' ').matchAll(new RegExp(String($match).replace(spaces, ' '), 'gmu'))];
  if (found.length === 0) miss(scope, path, `the pattern /${$match}/ matches nothing`);
  return found;
}

function rows($each: unknown, $in: unknown, scope: Scope, path: JsonPath): Scope[] {
  if (typeof $each !== 'string' || !QUERY.test($each))
    return matches(isObject($each) ? $each : { $match: $each, $in }, scope, path).map((match) => ({
      ...scope,
      source: { ...match.groups },
      text: match[0],
    }));
  const found = select($each, scope.source);
  // A list that is there and empty has been read.
  if (found.length === 0 && select($each.replace(/\[\*\]$|\.\*$/, ''), scope.source).length === 0)
    miss(scope, path, `the path ${$each} selects nothing`);
  return found.map(({ value }) => ({ ...scope, source: value, text: stringsIn(value) }));
}

function major({ $major, decimals }: JsonObject, scope: Scope, path: JsonPath): number | undefined {
  if (decimals !== undefined && !/^\d$/.test(String(decimals)))
    return miss(scope, [...path, 'decimals'], `${JSON.stringify(decimals)} has to be a number from 0 to 9`);
  const value = read($major, scope, path);
  if (value === undefined) return undefined;
  const context = { currency: scope.currency, decimals: decimals === undefined ? undefined : Number(decimals) };
  const why = `${JSON.stringify(value)} is not one amount that can be read in only one way (is "currency" right?)`;
  return readAmount(value, context) ?? miss(scope, path, why);
}

/** A pattern gives only text, and a page may number its products, but UCP fixes the type of these members. */
function typed(name: string, value: unknown): unknown {
  if (/^(quantity|amount|price)$/.test(name) && typeof value === 'string' && /^-?\d+$/.test(value))
    return Number(value);
  return /(^|_)id$/.test(name) && typeof value === 'number' ? String(value) : value;
}

function readObject(template: JsonObject, scope: Scope, path: JsonPath): unknown {
  const { $each, $in, ...members } = template;
  if ($each !== undefined) return rows($each, $in, scope, path).map((row) => read(members, row, path));
  if ('$major' in template) return major(template, scope, path);
  if ('$match' in template) {
    const [first] = matches(template, scope, path);
    return first && (first.slice(1).find((group) => group !== undefined) ?? first[0]);
  }
  if ('$optional' in template) {
    const unread: Unread[] = [];
    const value = read(template.$optional, { ...scope, unread }, path);
    return unread.length > 0 ? undefined : value;
  }
  const entries = Object.entries(members);
  return Object.fromEntries(entries.map(([name, one]) => [name, typed(name, read(one, scope, [...path, name]))]));
}

function read(template: unknown, scope: Scope, path: JsonPath): unknown {
  try {
    if (Array.isArray(template))
      return template.map((one, index) => read(one, scope, [...path, index])).filter((one) => one !== undefined);
    if (isObject(template)) return readObject(template, scope, path);
    if (typeof template !== 'string' || !QUERY.test(template)) return template;
    const [first] = select(template, scope.source);
    return first ? first.value : miss(scope, path, `the path ${template} selects nothing`);
  } catch (error) {
    return miss(scope, path, `it is malformed (${messageOf(error)})`);
  }
}

/** Builds a document from a tool's output and a `result` of the config. docs/guides/page.md has the forms. */
export function readResult(template: JsonObject, output: unknown): { value: unknown; unread: Unread[] } {
  const scope: Scope = { source: toolValue(output), text: toolText(output), unread: [] };
  const currency = stringAt(read(template.currency, { ...scope, unread: [] }, []));
  return { value: read(template, { ...scope, currency }, []), unread: scope.unread };
}
