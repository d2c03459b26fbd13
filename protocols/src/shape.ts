import * as z from 'zod';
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

/** The members of a document that its schema does not name. Open objects accept them, so validation never tells. */
export function unknownMembers(schema: z.core.$ZodType, value: unknown, path: JsonPath = []): UnknownMember[] {
  const inner = unwrap(schema);
  if (inner instanceof z.ZodArray && Array.isArray(value)) {
    return value.flatMap((item, index) => unknownMembers(inner.element, item, [...path, index]));
  }
  if (!isObject(value)) return [];
  if (inner instanceof z.ZodUnion) {
    const readings = inner.options.map((option) => unknownMembers(option, value, path));
    return readings.reduce((best, reading) => (reading.length < best.length ? reading : best));
  }
  if (inner instanceof z.ZodRecord) {
    return Object.keys(value).flatMap((key) => unknownMembers(inner.valueType, value[key], [...path, key]));
  }
  if (!(inner instanceof z.ZodObject)) return [];
  const { shape } = inner;
  return Object.keys(value).flatMap((name) =>
    Object.hasOwn(shape, name)
      ? unknownMembers(shape[name], value[name], [...path, name])
      : [{ path: [...path, name], name, absent: Object.keys(shape).filter((known) => !(known in value)) }],
  );
}

/** One line for an error answer: where the first problem is, and what it is. */
export function firstProblem(error: z.ZodError): string {
  const [issue] = error.issues;
  return issue?.path.length ? `${z.core.toDotPath(issue.path)}: ${issue.message}` : (issue?.message ?? 'Invalid input');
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
