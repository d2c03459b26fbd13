import { isRunning } from '@seamline/protocols/a2a/messages';
import { at, sortedJson } from '@seamline/protocols/json';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import type { Link } from '../../../core/trace/facts.ts';
import { type Statement, statementOf, statements } from '../../../core/trace/facts.ts';
import { endOf, startOf, timeline, timelines } from '../../../core/trace/lookup.ts';
import { senderOf, tickOf } from '../../../core/trace/message.ts';
import { innerExchanges, isAmbiguous, originOf } from '../../../core/trace/nesting.ts';
import { type Exchange, type Trace, view } from '../../../core/trace/trace.ts';
import { a2aCalls } from '../a2a/calls.ts';
import { callsWithResponse } from '../business/calls.ts';
import { answeredCalls } from '../ucp/calls.ts';
import { changedInFrame } from '../ucp/embedded.ts';
import { flawIn } from '../ucp/flaws.ts';
import { listings } from '../ucp/statements.ts';
import { webhooks } from '../ucp/webhooks.ts';
import { addressesIn } from './address.ts';
import { codesIn, isSameBasket } from './basket.ts';
import { noticesIn } from './notices.ts';
import { approvedQuotes } from './quotes.ts';
import { replyOf } from './words.ts';

const byExchange = view((trace: Trace): Map<Exchange, Partial<Record<Statement['side'], Statement>>> => {
  const halves = new Map();
  for (const one of statements(trace))
    halves.set(one.exchange, Object.assign(halves.get(one.exchange) ?? {}, { [one.side]: one }));
  return halves;
});

const subjectOf = (one: Statement): string | undefined => one.checkoutId ?? one.cartId ?? one.orderId;
const topicOf = (one: Statement): string => `${senderOf(one)} ${subjectOf(one)}`;

function innerStatements(trace: Trace, outer: Statement): Statement[] {
  return innerExchanges(trace, outer.exchange).flatMap((inner) => byExchange(trace).get(inner)?.[outer.side] ?? []);
}

/** The answer from behind a party that an answer of its own passes on. */
function sourceOf(trace: Trace, outer: Statement): Statement | undefined {
  return innerStatements(trace, outer).findLast(
    (inner) => subjectOf(inner) !== undefined && subjectOf(inner) === subjectOf(outer),
  );
}

/** An agent that shows a checkout may have opened it and then updated it for one request, or updated an earlier one. */
function serves(inner: Statement, { call }: Statement): boolean {
  const purposeOf = (operation = ''): string =>
    call?.resource ? operation.replace(/^(create|update)_/, '') : operation;
  return purposeOf(inner.call?.operation) === purposeOf(call?.operation);
}

/** A party passes a request on, or passes an answer back. */
function* relays(trace: Trace): Iterable<Link> {
  for (const outer of statements(trace)) {
    if (outer.side === 'response') {
      const before = sourceOf(trace, outer);
      if (before) yield { kind: 'relay', before, after: outer };
    } else {
      const after = innerStatements(trace, outer).findLast((inner) => serves(inner, outer));
      if (after) yield { kind: 'relay', before: outer, after };
    }
  }
}

const viewsInTime = view((trace: Trace) =>
  timelines(
    statements(trace).filter(({ side }) => side === 'response'),
    topicOf,
    endOf,
  ),
);

/** What the sender of an answer had last said of the same resource before a tick. */
export function statedBefore(trace: Trace, answer: Statement, tick: number): Statement | undefined {
  return subjectOf(answer) === undefined ? undefined : viewsInTime(trace).get(topicOf(answer))?.lastBefore(tick);
}

/** A party answers a request by itself. A cart overrules the lines of the request that names it. */
function* answers(trace: Trace): Iterable<Link> {
  for (const { request, response } of byExchange(trace).values()) {
    if (!request || !response || sourceOf(trace, response) || at(request.value, 'cart_id') !== undefined) continue;
    // What a business makes of a request that is wrong on purpose is for the protocol's own checks.
    const smuggles = request.call?.operation === 'complete_checkout' && at(request.value, 'line_items') !== undefined;
    const wrong = smuggles || noticesIn(response).length > 0 || (request.call && flawIn(trace)(request.call));
    if (wrong && originOf(trace, request.exchange).deliberate) continue;
    const unchanged = statedBefore(trace, response, request.exchange.start);
    yield { kind: 'answer', before: request, after: response, unchanged };
    const updates = unchanged && request.call?.operation.startsWith('update_');
    // In 2026-01-11 the platform names the currency.
    const named = at(request.value, 'currency');
    const reprices = named === response.currency?.value && named !== unchanged?.currency?.value;
    if (updates && !reprices && pricedFor(unchanged) === pricedFor(response))
      yield { kind: 'update', before: unchanged, after: response };
  }
}

/** An agent updates a checkout after its last answer, and nobody has asked it for anything since. */
function* unaskedUpdates(trace: Trace): Iterable<Link> {
  const asked = timeline(a2aCalls(trace), startOf);
  for (const after of statements(trace)) {
    const { exchange, side, call, checkoutId } = after;
    if (side !== 'request' || exchange.from !== 'agent' || call?.operation !== 'update_checkout') continue;
    const last = asked.lastBefore(exchange.start);
    if (!last || last.exchange.end > exchange.start || isAmbiguous(trace, exchange)) continue;
    const before = byExchange(trace).get(last.exchange)?.response;
    if (before && before.checkoutId === checkoutId && !isRunning(replyOf(last).state))
      yield { kind: 'unasked', before, after };
  }
}

/** A cart or a checkout is read again, completed or turned into an order, and nobody has changed it meanwhile. */
function* laterViews(trace: Trace): Iterable<Link> {
  const last = new Map<string, Statement>();
  const closedCarts = new Set<string | undefined>();
  const lastChange = new Map<string, Exchange>();
  const replays = new Set<Exchange>(
    callsWithResponse(trace).flatMap(({ firstUse, exchange }) => (firstUse ? exchange : [])),
  );
  for (const after of statements(trace)) {
    const { checkoutId, cartId, call, exchange } = after;
    // A cart may follow the checkout that was made from it, and one that is canceled holds no deal.
    if (call?.operation === 'create_checkout' || call?.operation === 'cancel_cart') closedCarts.add(cartId);
    const id = checkoutId ?? (closedCarts.has(cartId) ? undefined : cartId);
    if (id === undefined) continue;
    const changes = call ? /^(create|update)_/.test(call.operation) : after.orderId === undefined;
    if (after.side === 'request' && changes) lastChange.set(id, exchange);
    if (after.side === 'request' || sourceOf(trace, after)) continue;
    const before = last.get(id);
    // A new checkout that was seen before is a replay too, whoever's key has brought it back.
    if (before && call?.operation === 'create_checkout' && !at(call.request?.value, 'cart_id')) continue;
    last.set(id, after);
    // A replay shows the past. Whether it has changed anything is for ucp/repeat-replayed.
    if (changes && replays.has(exchange)) last.delete(id);
    // After an escalation the buyer may change the checkout on the business's own pages, out of sight.
    if (!before || changes || before.status === 'requires_escalation') continue;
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
    if (before) yield { kind: 'later', before, after };
  }
}

/** The answer to a request, from the party nearest to the money. A refusal can still say that an item is sold out. */
function pricedAnswer(trace: Trace, { exchange, call }: Statement): Statement | undefined {
  const answer = byExchange(trace).get(exchange)?.response;
  return answer ? (sourceOf(trace, answer) ?? answer) : call?.outcome && statementOf(call.outcome, { call });
}

/**
 * The assistant takes a page's quote to a checkout: one that the buyer approved, or a cart with the very items that it
 * asks for. Tax shows only after an update.
 */
function* quotes(trace: Trace): Iterable<Link> {
  const approved = new Set(approvedQuotes(trace));
  const open = new Map<string | undefined, Link>();
  let quote: Statement | undefined;
  for (const next of statements(trace)) {
    const { exchange, call, side, checkoutId, cartId } = next;
    if (exchange.kind === 'tool') quote = next.orderId === undefined ? next : undefined;
    if (!call || exchange.from !== 'assistant' || exchange.deliberate) continue;
    const creates = call.operation === 'create_checkout';
    const last = call.operation === 'update_checkout' && side === 'request' ? open.get(checkoutId) : undefined;
    const before = creates ? quote : last?.before;
    if (!before) continue;
    const after = pricedAnswer(trace, next);
    // An agent may ask back first, and an answer may be lost. The quote then waits for the request that is answered.
    if (creates && after) quote = undefined;
    if (creates && !approved.has(before) && !(before.lines?.size && isSameBasket({ before, after: next }))) continue;
    if (creates && side === 'request' && !cartId && approved.has(before)) yield { kind: 'quote', before, after: next };
    open.delete(checkoutId);
    // Without the quote's codes, or with other items, the request is for another deal.
    const codes = [...(codesIn(sourceOf(trace, before) ?? before)?.keys() ?? [])];
    if (!after || (!cartId && codes.some((code) => !codesIn(next)?.has(code)))) continue;
    const link: Link = { kind: 'quote', before, after, between: last && [...(last.between ?? []), last.after] };
    if (last && !isSameBasket(link)) continue;
    if (checkoutId !== undefined) open.set(checkoutId, link);
    yield link;
  }
}

/** All that a unit price may fairly depend on. */
function pricedFor(statement: Statement): string {
  const { value, lines = [] } = statement;
  const basket = [...lines].map(([id, { quantity }]) => `${quantity.value} ${id}`).sort();
  const places = [...addressesIn(statement).values()].map(({ value }) => value);
  const term = at(value, 'payment', 'selected_term_id');
  return sortedJson([basket, places, at(value, 'context'), at(value, 'buyer', 'email'), term]);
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
    if (!after || sourceOf(trace, after)) continue;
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
    const { exchange, lines } = after;
    if (exchange.kind !== 'tool' || innerExchanges(trace, exchange).length > 0) continue;
    for (const id of lines?.keys() ?? []) {
      const before = listed.get(id);
      if (before && tickOf(before) < tickOf(after)) yield { kind: 'catalog', before, after };
    }
  }
}

export function linksIn(trace: Trace): Link[] {
  const finders = [relays, answers, unaskedUpdates, laterViews, announcements, quotes, catalogPrices, pagePrices];
  return finders.flatMap((find) => [...find(trace)]);
}
