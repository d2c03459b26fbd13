import type { Sender } from '../parties.ts';
import { grouped } from './lookup.ts';
import { type Exchange, type Trace, view } from './trace.ts';

interface Nesting {
  inner: Map<Exchange | undefined, Exchange[]>;
  outer: Map<Exchange, Exchange>;
  /** Sent while its sender was serving several requests, so nobody can say for which. */
  ambiguous: Set<Exchange>;
}

const nesting = view((trace: Trace): Nesting => {
  const [outers, ambiguous] = [new Map<Exchange, Exchange>(), new Set<Exchange>()];
  const serving = new Map<Sender, Exchange[]>();
  for (const exchange of trace.exchanges) {
    const open = (party: Sender): Exchange[] => (serving.get(party) ?? []).filter(({ end }) => end > exchange.start);
    const [outer, rival] = open(exchange.from).filter(({ end }) => end > exchange.end);
    if (rival) ambiguous.add(exchange);
    else if (outer) outers.set(exchange, outer);
    serving.set(exchange.to, [...open(exchange.to), exchange]);
  }
  return { inner: grouped(outers.keys(), (inner) => outers.get(inner)), outer: outers, ambiguous };
});

/** What a party sent while it served this request and no other. */
export function innerExchanges(trace: Trace, exchange: Exchange): readonly Exchange[] {
  return nesting(trace).inner.get(exchange) ?? [];
}

/** The request that the sender of this exchange was serving, if it served exactly one. */
export function outerExchange(trace: Trace, exchange: Exchange): Exchange | undefined {
  return nesting(trace).outer.get(exchange);
}

/** The exchange that set this one off, through however many parties. */
export function originOf(trace: Trace, exchange: Exchange): Exchange {
  const outer = outerExchange(trace, exchange);
  return outer ? originOf(trace, outer) : exchange;
}

export function isAmbiguous(trace: Trace, exchange: Exchange): boolean {
  return nesting(trace).ambiguous.has(exchange);
}

/** Whether a party made a call while it served a request. The call may have outlasted the request. */
export function beganDuring(call: Exchange, request: Exchange): boolean {
  return call.from === request.to && request.start < call.start && call.start < request.end;
}

/** The exchanges that have ended. A call that still waits after the request behind it has failed counts as given up. */
export function closedExchanges(exchanges: readonly Exchange[]): Exchange[] {
  return exchanges.flatMap((one) => {
    if (Number.isFinite(one.end)) return one;
    const request = exchanges.find((other) => other.failure && beganDuring(one, other));
    if (!request || one.kind !== 'http') return [];
    const durationMs = Math.max(0, Math.round(request.at + request.durationMs - one.at));
    return { ...one, end: request.end, durationMs, hungUp: true, failure: 'was still waiting for its answer' };
  });
}
