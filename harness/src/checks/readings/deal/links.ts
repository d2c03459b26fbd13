import { at, sortedJson } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import type { Link } from '../../../core/trace/facts.ts';
import { type Statement, statementOf, statements } from '../../../core/trace/facts.ts';
import { tickOf } from '../../../core/trace/message.ts';
import { innerExchanges } from '../../../core/trace/nesting.ts';
import { type Exchange, type Trace, view } from '../../../core/trace/trace.ts';
import { answeredCalls } from '../ucp/calls.ts';
import { changedInFrame } from '../ucp/embedded.ts';
import { listings } from '../ucp/statements.ts';
import { webhooks } from '../ucp/webhooks.ts';
import { approvedQuotes } from './quotes.ts';

const byExchange = view((trace: Trace): Map<Exchange, Partial<Record<Statement['side'], Statement>>> => {
  const halves = new Map();
  for (const one of statements(trace)) halves.set(one.exchange, { ...halves.get(one.exchange), [one.side]: one });
  return halves;
});

function innerStatements(trace: Trace, outer: Statement): Statement[] {
  return innerExchanges(trace, outer.exchange).flatMap((inner) => byExchange(trace).get(inner)?.[outer.side] ?? []);
}

/** The answer from behind a party that an answer of its own passes on. */
function sourceOf(trace: Trace, outer: Statement): Statement | undefined {
  const subject = (one: Statement): string | undefined => one.checkoutId ?? one.cartId ?? one.orderId;
  return innerStatements(trace, outer).findLast(
    (inner) => subject(inner) !== undefined && subject(inner) === subject(outer),
  );
}

/** A party passes a request on, or passes an answer back. */
function* relays(trace: Trace): Iterable<Link> {
  for (const outer of statements(trace)) {
    if (outer.side === 'response') {
      const before = sourceOf(trace, outer);
      if (before) yield { kind: 'relay', before, after: outer };
    } else {
      const after = innerStatements(trace, outer).findLast(({ call }) => call?.operation === outer.call?.operation);
      if (after) yield { kind: 'relay', before: outer, after };
    }
  }
}

/** A party answers a request by itself. A cart overrules the lines of the request that names it. */
function* answers(trace: Trace): Iterable<Link> {
  for (const { request, response } of byExchange(trace).values()) {
    if (!request || !response || response.explained || sourceOf(trace, response)) continue;
    if (at(request.value, 'cart_id') === undefined) yield { kind: 'answer', before: request, after: response };
  }
}

/** A checkout is read again, completed or turned into an order, and nobody has changed it meanwhile. */
function* laterViews(trace: Trace): Iterable<Link> {
  const last = new Map<string, Statement>();
  const lastChange = new Map<string, Exchange>();
  for (const after of statements(trace)) {
    const { checkoutId: id, call, exchange } = after;
    if (id === undefined) continue;
    const changes = call ? /^(create|update)_/.test(call.operation) : after.orderId === undefined;
    if (after.side === 'request' && changes) lastChange.set(id, exchange);
    if (after.side === 'request' || sourceOf(trace, after)) continue;
    const before = last.get(id);
    last.set(id, after);
    // After an escalation the buyer may change the checkout on the business's own pages, out of sight.
    if (!before || changes || after.explained || before.status === 'requires_escalation') continue;
    if (changedInFrame(trace, id, before.exchange, exchange)) continue;
    // A change that was never answered, or that overlapped `before`, may have had its effect since.
    const change = lastChange.get(id);
    const seen = !change || change === before.exchange || change.end < before.exchange.start;
    if (seen && before.exchange.end < exchange.start) yield { kind: 'later', before, after };
  }
}

/** The first webhook of an order tells what its checkout came to. It may overtake the answer to the completion. */
function* announcements(trace: Trace): Iterable<Link> {
  const completed = new Map<string | undefined, Statement>();
  for (const one of statements(trace)) {
    const own = one.side === 'response' && one.exchange.to === 'checkout';
    if (own && one.status?.startsWith('complete') && !completed.has(one.checkoutId)) completed.set(one.checkoutId, one);
  }
  for (const webhook of webhooks(trace).filter(({ fromBusiness }) => fromBusiness !== false)) {
    const after = statementOf(webhook);
    const before = after.checkoutId === undefined ? undefined : completed.get(after.checkoutId);
    completed.delete(after.checkoutId);
    if (before && !after.explained) yield { kind: 'later', before, after };
  }
}

/** The buyer approves a quote on the page, and the assistant takes it to a checkout. */
function* quotes(trace: Trace): Iterable<Link> {
  const approved = new Set(approvedQuotes(trace));
  let quote: Statement | undefined;
  for (const next of statements(trace)) {
    const { exchange, call } = next;
    if (exchange.kind === 'tool') {
      quote = approved.has(next) ? next : undefined;
    } else if (
      quote &&
      exchange.from === 'assistant' &&
      call?.operation === 'create_checkout' &&
      !exchange.deliberate
    ) {
      const answer = byExchange(trace).get(exchange)?.response;
      const priced = answer && (sourceOf(trace, answer) ?? answer);
      if (next.side === 'request' && !next.cartId) yield { kind: 'quote', before: quote, after: next };
      if (priced && !priced.explained) yield { kind: 'quote', before: quote, after: priced };
      quote = undefined;
    }
  }
}

/** Prices may depend on the market that a request names, and on an address. */
function marketOf(request: unknown): string {
  return sortedJson([
    at(request, 'context', 'currency'),
    at(request, 'context', 'address_country'),
    at(request, 'fulfillment'),
  ]);
}

/** A new cart or checkout prices an item that the catalog has priced before. */
function* catalogPrices(trace: Trace): Iterable<Link> {
  const listed = new Map<string, Statement>();
  for (const call of answeredCalls(trace)) {
    const market = marketOf(call.request?.value);
    if (OPERATIONS[call.operation].resource === 'catalog') {
      for (const [id, listing] of listings(call.resource)) listed.set(market + id, listing);
    }
    const after = call.operation.startsWith('create_') ? byExchange(trace).get(call.exchange)?.response : undefined;
    if (!after || after.explained || sourceOf(trace, after)) continue;
    for (const id of after.lines?.keys() ?? []) {
      const before = listed.get(market + id);
      if (before && tickOf(before) < tickOf(after)) yield { kind: 'catalog', before, after };
    }
  }
}

/** A page whose business is out of sight prices an item that the catalog has priced before. */
function* pagePrices(trace: Trace): Iterable<Link> {
  const catalogs = answeredCalls(trace).filter(
    ({ operation, request }) =>
      OPERATIONS[operation].resource === 'catalog' && marketOf(request?.value) === marketOf({}),
  );
  const listed = new Map(catalogs.flatMap(({ resource }) => [...listings(resource)]));
  for (const after of statements(trace)) {
    const { exchange, explained, lines } = after;
    if (exchange.kind !== 'tool' || explained || innerExchanges(trace, exchange).length > 0) continue;
    for (const id of lines?.keys() ?? []) {
      const before = listed.get(id);
      if (before && tickOf(before) < tickOf(after)) yield { kind: 'catalog', before, after };
    }
  }
}

export function linksIn(trace: Trace): Link[] {
  return [relays, answers, laterViews, announcements, quotes, catalogPrices, pagePrices].flatMap((find) => [
    ...find(trace),
  ]);
}
