import { asRequested } from '../http.ts';
import { at, isObject, type JsonObject, type JsonPath, objectAt, stringAt, walk } from '../json.ts';

/** Members whose keys are data, so that one named `ucp` means nothing there. */
const DICTIONARIES = /^(attribution|signals|metadata|display|credential|map_order|(request_)?constraints)$/;

/** The path of each object in a document that has a `ucp` member [overview > The `ucp` Protocol Namespace]. */
export function scopesIn(value: unknown, path: JsonPath = []): JsonPath[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => scopesIn(item, [...path, index]));
  if (!isObject(value)) return [];
  const below = Object.keys(value).flatMap((key) =>
    DICTIONARIES.test(key) || typeof value[key] !== 'object' ? [] : scopesIn(value[key], [...path, key]),
  );
  return value.ucp === undefined || path.at(-1) === 'ucp' ? below : [path, ...below];
}

/** A rule that an answer sets for the next request to its resource [overview > Request Constraints]. */
export interface RequestConstraint {
  /** The object in whose `ucp` member it stands. */
  scope: JsonPath;
  /** Its effective path, which selects objects of that request. */
  query: string;
  expression: JsonObject;
}

export function requestConstraintsIn(answer: unknown): RequestConstraint[] {
  return scopesIn(answer).flatMap((scope) => {
    const stated = at(answer, ...scope, 'ucp', 'request_constraints');
    const { path: _, ...expression } = objectAt(stated);
    const query = stringAt(stated, 'path') ?? `$${scope.map((step) => `[${JSON.stringify(step)}]`).join('')}`;
    return stated === undefined ? [] : { scope, query, expression };
  });
}

/** The URLs that an answer has only in members of an Action beside `config`, which no contract can name [overview > Actions]. */
export function strayUrlsIn(answer: unknown): string[] {
  if (!at(answer, 'actions')) return [];
  const [strays, others] = [new Set<string>(), new Set<string>()];
  walk(answer, (value, [root, , , member]) => {
    const url = typeof value === 'string' && /^https?:/.test(value) && asRequested(value);
    if (url) (root === 'actions' && member !== 'config' ? strays : others).add(url);
  });
  return [...strays].filter((url) => !others.has(url));
}
