import type { JsonPath } from '@seamline/protocols/json';
import { at, isObject, listAt, stringAt } from '@seamline/protocols/json';
import type { UcpCall } from '../../../core/trace/facts.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { ucpDocuments } from './documents.ts';

/** Where the first thing is that the schema of its operation forbids in a call's request. A null is widely read as absent. */
export const flawIn = view((trace: Trace) => {
  const documents = new Map(
    ucpDocuments(trace).flatMap((one) => (one.role === 'request' ? [[one.exchange, one]] : [])),
  );
  return view(({ exchange, request, transport }: UcpCall): JsonPath | undefined => {
    if (!request || transport === 'a2a') return undefined;
    if (!isObject(request.value)) return [];
    // No schema can say that an option is selected once at most [catalog/lookup > Get Product].
    const names = listAt(request.value, 'selected').flatMap((one) => stringAt(one, 'name') ?? []);
    if (new Set(names).size < names.length) return ['selected'];
    const issues = documents.get(exchange)?.schema?.safeParse(request.value).error?.issues ?? [];
    // The spec says both that an update has an id and that it has none.
    return issues.find((one) => at(request.value, ...one.path) !== null && one.path.join() !== 'id')?.path;
  });
});
