import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { isObject, type JsonPath } from './json.ts';

/** A schema without its optional, nullable and default wrappers. */
export function unwrap(schema: z.core.$ZodType): z.core.$ZodType {
  return schema instanceof z.ZodOptional ||
    schema instanceof z.ZodNullable ||
    schema instanceof z.ZodDefault ||
    schema instanceof z.ZodPrefault
    ? unwrap(schema.unwrap())
    : schema;
}

export interface UnknownMember {
  path: JsonPath;
  name: string;
  /** The members that the schema knows at this place and the document leaves out. */
  absent: string[];
}

/** Adds what it finds in a value to `found`. It leaves `path` as it was. */
type Search = (value: unknown, path: PropertyKey[], found: UnknownMember[]) => void;

const searches = new WeakMap<z.core.$ZodType, Search>();

/** Telling one kind of schema from another is slow, so each is looked at once. */
function searchIn(schema: z.core.$ZodType): Search {
  const search = searches.get(schema) ?? newSearch(unwrap(schema));
  searches.set(schema, search);
  return search;
}

function descend(schema: z.core.$ZodType, key: PropertyKey, ...[member, path, found]: Parameters<Search>): void {
  if (typeof member !== 'object') return;
  path.push(key);
  searchIn(schema)(member, path, found);
  path.pop();
}

function newSearch(schema: z.core.$ZodType): Search {
  if (schema instanceof z.ZodArray) {
    return (value, path, found) => {
      if (Array.isArray(value))
        for (const [index, item] of value.entries()) descend(schema.element, index, item, path, found);
    };
  }
  if (schema instanceof z.ZodUnion) {
    return (value, path, found) => {
      const readings = isObject(value) ? schema.options.map((option) => unknownMembers(option, value, path)) : [[]];
      for (const member of readings.reduce((best, one) => (one.length < best.length ? one : best))) found.push(member);
    };
  }
  const shape = schema instanceof z.ZodObject ? schema.shape : undefined;
  const anyMember = schema instanceof z.ZodRecord ? schema.valueType : undefined;
  return (value, path, found) => {
    if (!isObject(value) || !(shape || anyMember)) return;
    for (const name in value) {
      const known = shape && Object.hasOwn(shape, name) ? shape[name] : anyMember;
      if (known) descend(known, name, value[name], path, found);
      else
        found.push({ path: [...path, name], name, absent: Object.keys(shape ?? {}).filter((one) => !(one in value)) });
    }
  };
}

/** The members of a document that its schema does not name. Open objects accept them, so validation never tells. */
export function unknownMembers(schema: z.core.$ZodType, value: unknown, path: JsonPath = []): UnknownMember[] {
  const found: UnknownMember[] = [];
  searchIn(schema)(value, [...path], found);
  return found;
}

/** One line for an error answer: where the first problem is, and what it is. */
export function firstProblem(error: z.ZodError): string {
  const [issue] = error.issues;
  return issue?.path.length ? `${toDotPath(issue.path)}: ${issue.message}` : (issue?.message ?? 'Invalid input');
}

/** Whether a schema names every step of a path. Below an object that names no member, anything may lie. */
export function hasPath(schema: z.core.$ZodType, [key, ...rest]: JsonPath): boolean {
  const inner = unwrap(schema);
  if (key === undefined || inner instanceof z.ZodUnknown) return true;
  if (inner instanceof z.ZodUnion) return inner.options.some((option) => hasPath(option, [key, ...rest]));
  if (inner instanceof z.ZodArray) return hasPath(inner.element, typeof key === 'number' ? rest : [key, ...rest]);
  if (inner instanceof z.ZodRecord) return hasPath(inner.valueType, rest);
  if (!(inner instanceof z.ZodObject)) return false;
  const { shape } = inner;
  return Object.hasOwn(shape, key) ? hasPath(shape[String(key)], rest) : Object.keys(shape).length === 0;
}
