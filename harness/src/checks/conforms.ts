import { at, isObject, type JsonPath } from '@seamline/protocols/json';
import { type UnknownMember, unknownMembers } from '@seamline/protocols/shape';
import type * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { inside, type Located } from '../trace/message.ts';
import { view } from '../trace/trace.ts';
import { fail, orPass, quoted, type Verdict } from './check.ts';

/** The known member that an unknown one is another spelling of, as `lineItems` is of `line_items`. */
export function respelt({ name, absent }: UnknownMember): string | undefined {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z0-9]/g, '');
  return absent.find((known) => letters(known) === letters(name));
}

/** A path as people write it. With `anyIndex`, all elements of a list read alike. */
export function dotted(path: JsonPath, anyIndex = false): string {
  const text = toDotPath([...path]) || 'the body';
  return anyIndex ? text.replace(/\[\d+\]/g, '[]') : text;
}

function describe(issue: z.core.$ZodIssue, schema: z.ZodType, document: unknown): string {
  const value = at(document, ...issue.path);
  const member = dotted(issue.path);
  if (issue.code === 'unrecognized_keys') return `${issue.keys.map(quoted).join(', ')} may not be there`;
  if (value === null) return `${member} is null. Leave out a member that has no value`;
  if (value !== undefined) {
    return issue.code === 'invalid_type'
      ? `${member} is ${quoted(value)}, and should be of type ${issue.expected.replace(/^int$/, 'integer').replace('record', 'object')}`
      : `${member} is ${quoted(value)}. ${issue.message}`;
  }
  if (issue.path.length === 0) return 'the body is not JSON';
  const siblings = unknownMembers(schema, document).filter(
    ({ path }) => dotted(path.slice(0, -1)) === dotted(issue.path.slice(0, -1)),
  );
  const renamed = siblings.find((one) => respelt(one) === issue.path.at(-1));
  return renamed ? `${member} was renamed to ${quoted(renamed.name)}` : `${member} is required, and missing`;
}

/** A document that is met again, as a profile is, is validated once. */
const issuesUnder = view((schema: z.ZodType) => {
  const issuesOf = (value: unknown): z.core.$ZodIssue[] => schema.safeParse(value).error?.issues ?? [];
  const known = view(issuesOf);
  return (value: unknown) => (isObject(value) ? known(value) : issuesOf(value));
});

/** The same flaw has the same cause in every message and in every element of a list. So have all nulls. */
export function conforms(document: Located, schema: z.ZodType, name: string): readonly Verdict[] {
  const issues = issuesUnder(schema)(document.value);
  return orPass(
    issues.slice(0, 100).map((issue) => {
      const place = inside(document, ...issue.path);
      const member = dotted(issue.path, true);
      return fail(place, `In the ${name}, ${describe(issue, schema, document.value)}.`, {
        ...(place.value === null ? { cause: 'null', member } : { cause: member }),
        actual: quoted(place.value),
      });
    }),
  );
}
