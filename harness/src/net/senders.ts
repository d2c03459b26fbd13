import { isSigned } from '@seamline/protocols/signatures/http-verify';
import { profileNamedIn } from '../checks/readings/http/documents.ts';
import { resourceIdOf, ucpCallOf } from '../checks/readings/ucp/calls.ts';
import type { Sender } from '../core/parties.ts';
import { type Exchange, type HttpExchange, view } from '../core/trace/trace.ts';

/** A call whose sender is not known yet, with the calls that an agent was working on from its start to its end. */
interface Unnamed {
  exchange: HttpExchange;
  fronts: HttpExchange[];
  /** Those of them that name the resource of this call. */
  naming: HttpExchange[];
}

/** What one program sends with each of its calls. */
const clientOf = view(({ request }: HttpExchange): string =>
  JSON.stringify([request.headers['user-agent'], request.headers['x-api-key'], profileNamedIn(request)]),
);

function resourceOf(exchange: HttpExchange): string | undefined {
  const call = ucpCallOf(exchange);
  return call && resourceIdOf(call);
}

function isWorkOfAgent({ to, request, operation }: HttpExchange): boolean {
  return to === 'agent' && request.method === 'POST' && operation !== 'SubscribeToTask';
}

function withFronts(exchanges: readonly Exchange[], isOpen: (exchange: Exchange) => boolean): Unnamed[] {
  let working: HttpExchange[] = [];
  return exchanges.flatMap((exchange) => {
    if (exchange.kind !== 'http') return [];
    working = working.filter(({ end }) => end > exchange.start);
    if (isWorkOfAgent(exchange)) working.push(exchange);
    if (!isOpen(exchange) || exchange.end === Infinity) return [];
    const fronts = working.filter(({ end }) => end > exchange.end);
    const id = fronts.length > 0 ? JSON.stringify(resourceOf(exchange)) : undefined;
    const naming = fronts.filter(
      ({ request, response }) => id && (response?.body.includes(id) || request.body?.includes(id)),
    );
    return { exchange, fronts, naming };
  });
}

/**
 * Makes what puts a party in place of `caller`, in traffic that Seamline did not send. It can be shown a trace again as
 * that grows, and decides on a call once the calls around it have ended. `otherwise` is the sender where nothing tells.
 */
export function senderNamer(otherwise: Sender): (exchanges: readonly Exchange[]) => void {
  const decided = new WeakSet<Exchange>();
  /** The calls that were not made for a request to the agent. */
  const apart = new WeakSet<Exchange>();
  /** The requests to the agent for which a call to the business has been found. */
  const accounted = new WeakSet<Exchange>();
  return (exchanges) => {
    const unnamed = withFronts(exchanges, (one) => one.from === 'caller' && !decided.has(one));
    for (const front of unnamed.flatMap(({ naming }) => naming)) accounted.add(front);
    const calls = unnamed.filter(({ fronts }) => fronts.every(({ end }) => end < Infinity));
    for (const { exchange, fronts, naming } of calls) {
      // Another client may call the business while the agent works. The agent's answer then names another resource.
      const rivalled = (front: HttpExchange): boolean => accounted.has(front) && resourceOf(exchange) !== undefined;
      if (naming.length === 0 && fronts.every(rivalled)) apart.add(exchange);
    }
    const nested = calls.some(({ fronts }) => fronts.length > 0) ? exchanges : [];
    const alsoApart = new Set(nested.flatMap((one) => (one.kind === 'http' && apart.has(one) ? clientOf(one) : [])));
    for (const { exchange, fronts, naming } of calls) {
      const alike = fronts.some((front) => front.operation === exchange.operation && !accounted.has(front));
      const isAgent = !apart.has(exchange) && (naming.length > 0 || alike || !alsoApart.has(clientOf(exchange)));
      // Only a platform has the key of its profile.
      const unnested = otherwise === 'caller' && isSigned(exchange.request) ? 'assistant' : otherwise;
      exchange.from = isAgent ? 'agent' : unnested;
      decided.add(exchange);
    }
  };
}
