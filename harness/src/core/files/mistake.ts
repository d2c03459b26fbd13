import { at, type JsonPath } from '@seamline/protocols/json';
import { unknownMembers } from '@seamline/protocols/shape';
import type * as z from 'zod';
import { nearest, unknownWord } from '../spelling.ts';

type Issue = z.core.$ZodIssue;

export const NO_BREAK_SPACE = 'has a no-break space where YAML needs a plain one.';

function explain(issue: Issue, value: unknown): string {
  const key = issue.path.findLast((one) => typeof one === 'string');
  const name = key ? `"${key}"` : 'This';
  if (value === undefined) return `${name} is missing.`;
  if (issue.code === 'invalid_value') return unknownWord('value', String(value), issue.values.map(String));
  if (issue.code !== 'invalid_type') return `${name}: ${issue.message}`;
  // Such a key and its value are valid YAML, as one text.
  if (typeof value === 'string' && value.includes(':\u00a0')) return `${name} ${NO_BREAK_SPACE}`;
  const expected = { object: 'a mapping', record: 'a mapping', array: 'a list', string: 'text', int: 'a whole number' };
  const quotes = issue.expected === 'string' && typeof value !== 'object' ? ' Put it in quotes.' : '';
  const subject = key && typeof issue.path.at(-1) === 'number' ? `Each entry of ${name}` : name;
  return `${subject} should be ${at(expected, issue.expected) ?? `a ${issue.expected}`}.${quotes}`;
}

function strayKeys(issues: readonly Issue[]): string[] {
  return issues.flatMap((issue) => (issue.code === 'unrecognized_keys' && issue.path.length === 0 ? issue.keys : []));
}

/** How far a value is from one form of a union, by the issues that it has in that form. */
function distance(issues: readonly Issue[]): number {
  if (issues.some(({ code, path }) => code === 'invalid_type' && path.length === 0)) return Number.MAX_SAFE_INTEGER;
  const faulted = [...new Set(issues.flatMap(({ path }) => path.slice(0, 1).map(String)))];
  const strays = strayKeys(issues);
  return faulted.length + strays.reduce((sum, key) => sum + (nearest(key, faulted) ? 0.5 : 2), 0);
}

/** A union without a message of its own is explained by the form that the value comes nearest to. */
function opened(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union' || issue.message !== 'Invalid input') return [issue];
  const [meant = [issue]] = issue.errors.toSorted((a, b) => distance(a) - distance(b));
  return meant[0] === issue
    ? meant
    : meant.flatMap(opened).map((one) => ({ ...one, path: [...issue.path, ...one.path] }));
}

/** The mistake in a value that its writer is best told of. */
export function firstMistake(
  schema: z.ZodType,
  value: unknown,
  error: z.ZodError,
): { path: JsonPath; message: string } {
  const issues = error.issues.flatMap(opened);
  // A misspelt key also makes the right one seem missing, and the spelling is the more useful thing to hear.
  const stray = issues.find((issue) => issue.code === 'unrecognized_keys');
  if (stray) {
    const [key = ''] = stray.keys;
    const path = [...stray.path, key];
    const member = unknownMembers(schema, value).find((one) => one.path.join() === path.join());
    const missing = issues.flatMap((one) =>
      one.path.slice(0, -1).join() === stray.path.join() && at(value, ...one.path) === undefined
        ? String(one.path.at(-1))
        : [],
    );
    return { path, message: unknownWord('key', key, [...new Set([...missing, ...(member?.absent ?? [])])]) };
  }
  const [issue] = issues;
  return { path: issue?.path ?? [], message: issue ? explain(issue, at(value, ...issue.path)) : error.message };
}
