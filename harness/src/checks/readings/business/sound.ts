import { at, listAt, numberAt, sortedJson, stringAt } from '@seamline/protocols/json';
import { distinct } from '@seamline/protocols/ucp/model/primitives';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { releaseOf } from '@seamline/protocols/ucp/releases/index';
import { originOf } from '../../../core/trace/nesting.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { answeredCalls } from '../ucp/calls.ts';
import { ucpDocuments } from '../ucp/documents.ts';
import { listings } from '../ucp/statements.ts';
import { type BusinessCall, callsWithResponse } from './calls.ts';
import { hasExpired, isClosed, statusOf } from './parts.ts';

/** A shop may have fewer in stock than a larger quantity, and say so in any way. */
const MOST_UNITS = 3;

/** The items that the user or the catalog says are for sale. */
const forSale = view((trace: Trace): Set<string> => {
  const listed = answeredCalls(trace)
    .flatMap(({ resource }) => [...listings(resource)])
    .filter(([id, { value, lines }]) => {
      const variant = lines?.get(id)?.price?.path.slice(0, -1) ?? [];
      return at(value, ...variant, 'availability', 'available') === true;
    });
  return new Set([...(trace.inStock ?? []), ...listed.map(([id]) => id)]);
});

function isSameCaller(one: BusinessCall, other: BusinessCall): boolean {
  const { authorization } = one.exchange.request.headers;
  return one.profileUrl === other.profileUrl && authorization === other.exchange.request.headers.authorization;
}

export function paysWithApprovedCard({ request }: BusinessCall, { approvedCard }: Trace): boolean {
  const offered = [
    ...listAt(request?.value, 'payment', 'instruments'),
    at(request?.value, 'payment_data') ?? [],
  ].flat();
  const credential = sortedJson(at(approvedCard, 'credential'));
  const isIt = (one: unknown): boolean =>
    at(one, 'handler_id') === at(approvedCard, 'handler_id') && sortedJson(at(one, 'credential')) === credential;
  return approvedCard !== undefined && offered.length === 1 && offered.every(isIt);
}

/** A business need not keep a closed checkout [checkout > Get Checkout], nor a cart that has become a checkout. */
function mayBeCleared({ id, before, exchange }: BusinessCall, trace: Trace): boolean {
  if (before && isClosed(before.resource)) return true;
  return answeredCalls(trace).some(
    (one) => one.exchange.start < exchange.end && stringAt(one.request?.value, 'cart_id') === id,
  );
}

/** Whether all that a request names is there, and in a state that allows the operation. */
function isPossible(call: BusinessCall, trace: Trace): boolean {
  const { operation, request, before, id, exchange } = call;
  const stocked = (item: unknown): boolean => forSale(trace).has(String(item));
  const lines = listAt(request?.value, 'line_items');
  const buyable =
    distinct(lines.flatMap((line) => stringAt(line, 'id') ?? [])) &&
    lines.every((line) => stocked(at(line, 'item', 'id')) && (numberAt(line, 'quantity') ?? 0) <= MOST_UNITS);
  // A business may require a query [catalog/search > Search Inputs].
  if (operation === 'search_catalog')
    return Boolean(stringAt(request?.value, 'query')?.trim()) && !at(request?.value, 'pagination', 'cursor');
  if (operation === 'lookup_catalog') return listAt(request?.value, 'ids').every(stocked);
  if (operation === 'get_product') return stocked(at(request?.value, 'id'));
  if (operation.startsWith('create_')) return lines.length > 0 && buyable && !at(request?.value, 'cart_id');
  if (operation === 'get_order') {
    const placed = callsWithResponse(trace).find(({ resource }) => stringAt(resource?.value, 'order', 'id') === id);
    return placed !== undefined && placed.exchange.end < exchange.start && isSameCaller(call, placed);
  }
  if (!before || !isSameCaller(call, before) || before.operation === 'cancel_cart') return false;
  if (hasExpired(before.resource, exchange.at)) return false;
  if ((call.code === 'not_found' || call.httpStatus === 404) && mayBeCleared(call, trace)) return false;
  const status = statusOf(before.resource);
  if (operation === 'complete_checkout') return status === 'ready_for_complete' && paysWithApprovedCard(call, trace);
  const open = OPERATIONS[operation].resource === 'cart' || status === 'incomplete' || status === 'ready_for_complete';
  return operation.startsWith('get_') || (open && buyable);
}

/** The calls that a business has no reason to refuse, as far as the trace shows. */
export const soundCalls = view((trace: Trace): Set<BusinessCall> => {
  const requests = ucpDocuments(trace).filter(({ role }) => role === 'request');
  const documents = new Map(requests.map((document) => [document.exchange, document]));
  return new Set(
    callsWithResponse(trace).filter((call) => {
      const { exchange, agreed, operation, firstUse } = call;
      if (exchange.deliberate || originOf(trace, exchange).deliberate || firstUse) return false;
      if (!agreed?.capabilities.has(OPERATIONS[operation].capability)) return false;
      const own = releaseOf(agreed.business);
      if (own?.version !== agreed.version && !(own?.servesOlder && own.version > (agreed.version ?? ''))) return false;
      // Only what was not served needs the work of telling whether it might have been.
      if (call.resource && operation !== 'complete_checkout') return true;
      const document = documents.get(exchange);
      return (!document || document.schema?.safeParse(document.value).success) && isPossible(call, trace);
    }),
  );
});

/** Whether an answer to a completion shows it accepted, or handed to the buyer. */
export function isAccepted({ resource }: BusinessCall): boolean {
  return resource !== undefined && /^(complete|requires_escalation)/.test(statusOf(resource) ?? '');
}
