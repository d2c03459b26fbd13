import type { JsonPath } from '@seamline/protocols/json';
import { compile, type JSONPathQuery, type JSONValue } from 'json-p3';

const compiled = new Map<string, JSONPathQuery>();

/** What an RFC 9535 query selects. It throws if the query is malformed. */
export function select(query: string, document: unknown): { value: unknown; path: JsonPath }[] {
  const path = compiled.get(query) ?? compile(query);
  compiled.set(query, path);
  return path.query(document as JSONValue).nodes.map(({ value, location }) => ({ value, path: location }));
}
