import type { JsonPath } from '@seamline/protocols/json';
import { at, isObject, listAt, stringAt } from '@seamline/protocols/json';
import type * as z from 'zod';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { dotted, issuesUnder } from '../../schemas/conforms.ts';
import { ucpDocuments } from './documents.ts';

/** One thing that a request may not have. */
export interface Flaw {
  path: JsonPath;
  /** `missing`, `invalid`, the type that it is not, as in `not string`, or `invalid token or cvc` for a union. */
  kind: string;
}

/** A value that fits no alternative of a union may be wrong in many members, and one must not hide the others. */
function kindOf(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_type') return `not ${issue.expected}`;
  const inner = issue.code === 'invalid_union' ? issue.errors.flat().filter(({ path }) => path.length > 0) : [];
  return `invalid ${[...new Set(inner.map(({ path }) => dotted(path, true)))].join(' or ')}`.trim();
}

/** What the schema of its operation forbids in a call's request. A null is widely read as absent. */
export const flawsIn = view((trace: Trace) => {
  const documents = new Map(
    ucpDocuments(trace).flatMap((one) => (one.role === 'request' ? [[one.exchange, one]] : [])),
  );
  return view(({ exchange, operation, request, transport }: UcpCall): Flaw[] => {
    if (!request || transport === 'a2a') return [];
    if (!isObject(request.value)) return [{ path: [], kind: 'not object' }];
    // No schema can say that an option is selected once at most [catalog/lookup > Get Product].
    const names = listAt(request.value, 'selected').flatMap((one) => stringAt(one, 'name') ?? []);
    if (new Set(names).size < names.length) return [{ path: ['selected'], kind: 'invalid' }];
    const schema = documents.get(exchange)?.schema;
    // The spec says both that a cart's update has an id and that it has none, and MCP carries a checkout's beside it.
    const idIsOpen = operation === 'update_cart' || (operation === 'update_checkout' && transport === 'mcp');
    return (schema ? issuesUnder(schema)(request.value) : []).flatMap((issue) => {
      const value = at(request.value, ...issue.path);
      if (value === null || (idIsOpen && issue.path.join() === 'id')) return [];
      return { path: issue.path, kind: value === undefined ? 'missing' : kindOf(issue) };
    });
  });
});

/** Where the first of them is. */
export function flawIn(trace: Trace): (call: UcpCall) => JsonPath | undefined {
  return (call) => flawsIn(trace)(call)[0]?.path;
}
