import type { JsonPath } from '@seamline/protocols/json';
import { compile, type JSONPathQuery, type JSONValue } from 'json-p3';

const compiled = new Map<string, JSONPathQuery>();

function nodesOf(query: JSONPathQuery, document: unknown): { value: unknown; path: JsonPath }[] {
  return query.query(document as JSONValue).nodes.map(({ value, location }) => ({ value, path: location }));
}

/** What an RFC 9535 query selects. It throws if the query is malformed. */
export function select(query: string, document: unknown): { value: unknown; path: JsonPath }[] {
  const path = compiled.get(query) ?? compile(query);
  compiled.set(query, path);
  return nodesOf(path, document);
}

const STRINGS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/gs;
const HYPHENATED_NAME = /\.[A-Za-z_\P{ASCII}][\w\P{ASCII}]*-/u;

/** By the letter: `select` also takes a hyphen in a dotted name, which RFC 9535 does not [2.5.1.1]. */
export function isJsonPath(query: string): boolean {
  try {
    compile(query);
    return !HYPHENATED_NAME.test(query.replace(STRINGS, "''"));
  } catch {
    return false;
  }
}

/** Whether a well-formed query has only names and indexes, and so names one node at most [RFC 9535, 2.3.5.1]. */
export function isSingular(query: string): boolean {
  return compile(query).singularQuery();
}

/** A pattern, or one descent or filter within another, lets a short query run for hours. */
const COSTLY = /\b(match|search)\(|\.\..*\.\.|\?.*\$|^([^?]*\?){4}|^([^,]*,){8}/s;
const LONGEST_QUERY = 500;

/** What a query from the traffic selects. Nothing if it is malformed, or too costly to run. */
export function selection(query: string, document: unknown): ReturnType<typeof select> | undefined {
  if (query.length > LONGEST_QUERY || COSTLY.test(query)) return undefined;
  try {
    return nodesOf(compile(query), document);
  } catch {
    return undefined;
  }
}
