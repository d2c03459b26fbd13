import { at, isObject, type JsonPath, withoutNulls } from '@seamline/protocols/json';
import { type UnknownMember, unknownMembers } from '@seamline/protocols/shape';
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { fail, orPass, quoted, type Verdict } from '../../core/check/check.ts';
import { whyNotJson } from '../../core/check/not-json.ts';
import { inside, type Located } from '../../core/trace/message.ts';
import { view } from '../../core/trace/trace.ts';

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

function describe(issue: z.core.$ZodIssue, schema: z.ZodType, { value: document, exchange, side }: Located): string {
  const value = at(document, ...issue.path);
  const member = dotted(issue.path);
  if (issue.code === 'unrecognized_keys') return `${issue.keys.map(quoted).join(', ')} may not be there`;
  if (value === null) return `${member} is null. Leave out a member that has no value`;
  if (value !== undefined && issue.code === 'invalid_value')
    return `${member} is ${quoted(value)}. It must be ${new Intl.ListFormat('en', { type: 'disjunction' }).format(issue.values.map(quoted))}`;
  if (value !== undefined) {
    return issue.code === 'invalid_type'
      ? `${member} is ${quoted(value)}, and should be of type ${issue.expected.replace(/^int$/, 'integer').replace('record', 'object')}`
      : `${member} is ${quoted(value)}. ${issue.message}`;
  }
  if (issue.path.length === 0)
    return `the body ${(exchange.kind === 'http' && whyNotJson(exchange[side]?.body)) || 'is not JSON'}`;
  const siblings = unknownMembers(schema, document).filter(
    ({ path }) => dotted(path.slice(0, -1)) === dotted(issue.path.slice(0, -1)),
  );
  const renamed = siblings.find((one) => respelt(one) === issue.path.at(-1));
  return renamed
    ? `${member} is missing, and ${quoted(renamed.name)} stands in its place. Spell it ${quoted(issue.path.at(-1))}`
    : `${member} is required, and missing`;
}

/**
 * The issues of the one branch of a union that the value was plainly meant for: it is of the branch's type, and has the
 * fewest flaws there. A wrong constant, such as `kind`, speaks against a branch most, then a member that it lacks, and a
 * null in place of an absent member not at all.
 */
function withinUnion(document: unknown, issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== 'invalid_union') return [issue];
  function weightOf(inner: z.core.$ZodIssue): number {
    const value = at(document, ...issue.path, ...inner.path);
    const own = inner.path.length === 1;
    if (own && inner.code === 'invalid_value' && inner.values.length === 1) return 10_000;
    if (own && value === undefined) return 100;
    return value === null ? 0 : 1;
  }
  const misfit = (branch: z.core.$ZodIssue[]): number => branch.reduce((sum, one) => sum + weightOf(one), 0);
  const [best, next] = issue.errors
    .filter((branch) => !branch.some(({ code, path }) => path.length === 0 && /^invalid_(type|value)$/.test(code)))
    .toSorted((a, b) => misfit(a) - misfit(b));
  if (!best) return [issue];
  const issues = best.flatMap((inner) => withinUnion(document, { ...inner, path: [...issue.path, ...inner.path] }));
  if (!next || misfit(next) > misfit(best)) return issues;
  const flaws = issue.errors
    .filter((branch) => misfit(branch) === misfit(best))
    .map((branch) => branch.map(({ path }) => dotted([...issue.path, ...path])).join(' and '));
  const ways = [...new Set(flaws)];
  return ways.length === 1 ? issues : [{ ...issue, message: `It needs a valid ${ways.join(', or a valid ')}` }];
}

/** Compiling a schema costs about as much as it saves on so many documents. */
const COMPILED_AFTER = 100;

/** A document that is met again, as a profile is, is validated once. */
export const issuesUnder = view((schema: z.ZodType) => {
  let [parser, uses] = [schema, 0];
  function issuesOf(value: unknown): z.core.$ZodIssue[] {
    if (++uses === COMPILED_AFTER) parser = z.compile(schema);
    return parser.safeParse(value).error?.issues.flatMap((issue) => withinUnion(value, issue)) ?? [];
  }
  const known = view(issuesOf);
  return (value: unknown) => (isObject(value) ? known(value) : issuesOf(value));
});

/** The same flaw has the same cause in every message and in every element of a list. So have all nulls. */
export function conforms(document: Located, schema: z.ZodType, name: string): readonly Verdict[] {
  const issues = issuesUnder(schema)(document.value);
  const hasNulls = issues.some(({ path }) => at(document.value, ...path) === null);
  // A null that may be left out says what its absence would.
  const remaining = new Set(
    hasNulls ? issuesUnder(schema)(withoutNulls(document.value)).map(({ path }) => dotted(path)) : [],
  );
  return orPass(
    issues.slice(0, 100).map((issue) => {
      const place = inside(document, ...issue.path);
      const member = dotted(issue.path, true);
      return fail(place, `In the ${name}, ${describe(issue, schema, document)}.`, {
        ...(place.value === null
          ? { cause: 'null', member, formal: !remaining.has(dotted(issue.path)) }
          : { cause: member }),
        actual: quoted(place.value),
      });
    }),
  );
}
