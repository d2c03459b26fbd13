import type { JsonPath } from '@seamline/protocols/json';
import { at, isObject, listAt, stringAt } from '@seamline/protocols/json';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { issuesUnder } from '../../schemas/conforms.ts';
import { ucpDocuments } from './documents.ts';

/** One thing that a request may not have. */
export interface Flaw {
  path: JsonPath;
  /** `missing`, `invalid`, or the type that it is not, as in `not string`. */
  kind: string;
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
      const wrong = issue.code === 'invalid_type' ? `not ${issue.expected}` : 'invalid';
      return { path: issue.path, kind: value === undefined ? 'missing' : wrong };
    });
  });
});

/** Where the first of them is. */
export function flawIn(trace: Trace): (call: UcpCall) => JsonPath | undefined {
  return (call) => flawsIn(trace)(call)[0]?.path;
}
