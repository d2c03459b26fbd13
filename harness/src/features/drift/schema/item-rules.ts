import { numberAt } from '@seamline/protocols/json';
import { breaking, type Change, compatible } from '../change.ts';
import { alike } from './alike.ts';
import type { Alternative } from './alternatives.ts';
import { listed, type Schema, subschemas } from './graph.ts';
import type { Comparison } from './rule.ts';
import { bothAllow } from './value-rules.ts';

/** Whether more than its own `prefixItems` decides which items a schema's `unevaluatedItems` applies to. */
function varies(schema: Schema): boolean {
  return (
    schema.texts.has('$ref') || ['allOf', 'anyOf', 'oneOf', 'if', 'contains'].some((one) => schema.subschemas.has(one))
  );
}

function itemSchemas({ parts }: Alternative, index: number): Schema[] {
  return parts.flatMap((part) => {
    const rest = part.subschemas.has('items') || varies(part) ? 'items' : 'unevaluatedItems';
    return subschemas(part, 'prefixItems').get(String(index)) ?? listed(part, rest);
  });
}

/** Whether an array that meets the `contains` of `old` meets that of `now`. */
function containsAsBefore(old: Schema, now: Schema, { implies }: Comparison): boolean {
  const least = ({ values }: Schema): number => numberAt(values, 'minContains') ?? 1;
  const most = ({ values }: Schema): number => numberAt(values, 'maxContains') ?? Number.POSITIVE_INFINITY;
  const [had, has] = [listed(old, 'contains'), listed(now, 'contains')];
  const fewEnough = most(now) === Number.POSITIVE_INFINITY || (most(old) <= most(now) && implies(has, had));
  return least(old) >= least(now) && fewEnough && implies(had, has);
}

export function* itemChanges(before: Alternative, after: Alternative, comparison: Comparison): Iterable<Change> {
  if (!bothAllow(before, after, 'array')) return;
  const prefix = Math.max(0, ...[...before.parts, ...after.parts].map((part) => subschemas(part, 'prefixItems').size));
  const longest = Math.min(...before.parts.flatMap(({ values }) => numberAt(values, 'maxItems') ?? []));
  for (let index = 0; index <= prefix && index < longest; index++)
    yield* comparison.changes(
      index < prefix ? `[${index}]` : '[]',
      itemSchemas(before, index),
      itemSchemas(after, index),
    );

  const [was, is] = [before, after].map(({ parts }) => parts.some(({ values }) => values.uniqueItems));
  if (is && !was) yield (longest > 1 ? breaking : compatible)('', 'no longer accepts repeated items');
  if (was && !is) yield compatible('', 'now accepts repeated items');

  const having = ({ parts }: Alternative, keyword: string): Schema[] =>
    parts.filter((part) => part.subschemas.has(keyword));
  for (const now of having(after, 'contains')) {
    if (!having(before, 'contains').some((old) => containsAsBefore(old, now, comparison)))
      yield breaking('', 'has a new or stricter "contains"');
  }
  for (const now of having(after, 'unevaluatedItems').filter(varies)) {
    if (!before.parts.some((old) => alike(old, now)))
      yield breaking('', 'has changed, and its "unevaluatedItems" may now refuse other items');
  }
}
