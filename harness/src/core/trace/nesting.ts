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
