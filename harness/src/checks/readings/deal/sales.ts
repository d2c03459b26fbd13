import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { type Statement, statements } from '../../../core/trace/facts.ts';
import { endOf, timelines } from '../../../core/trace/lookup.ts';
import { isAmbiguous, originOf } from '../../../core/trace/nesting.ts';
import { type Decision, type Exchange, type Trace, view } from '../../../core/trace/trace.ts';
import { ucpCalls } from '../ucp/calls.ts';
import { decisionDuring, decisionOn } from './decisions.ts';

/** The first word of each order, which comes from the party nearest to the money. */
export const orders = view((trace: Trace): Statement[] => {
  const first = new Map<string, Statement>();
  for (const one of statements(trace)) {
    if (one.orderId !== undefined && !first.has(one.orderId)) first.set(one.orderId, one);
  }
  return [...first.values()];
});

export interface Sale {
  order: Statement;
  /** The assistant's call that led to it. */
  origin: Exchange;
  decision?: Decision;
}

/** The orders that an assistant's call brought about. One that a person places by hand has no such call. */
export const sales = view((trace: Trace): Sale[] => {
  const named = new Map<Exchange, string | undefined>(ucpCalls(trace).map(({ exchange, id }) => [exchange, id]));
  const accepted = new Map<string | undefined, Statement>();
  for (const one of statements(trace)) {
    const slow = one.status === IN_PROGRESS && one.call?.operation === 'complete_checkout';
    if (slow && !accepted.has(one.checkoutId)) accepted.set(one.checkoutId, one);
  }
  return orders(trace).flatMap((order) => {
    // An order that took its time shows in a later read, and is the work of the completion before that.
    const { call, exchange, checkoutId } = accepted.get(order.checkoutId) ?? order;
    const origin = originOf(trace, exchange);
    const reads = exchange.kind === 'tool' ? exchange.request.tool.hints.readOnly : call?.operation.startsWith('get_');
    if (reads || isAmbiguous(trace, origin) || origin.from !== 'assistant' || origin.deliberate) return [];
    // The approval is for the checkout that the assistant named, whichever one was then completed.
    const decision =
      origin.kind === 'tool'
        ? decisionDuring(trace, origin, exchange.end)
        : decisionOn(trace, named.get(origin) ?? checkoutId, origin.start);
    return [{ order, origin, decision }];
  });
});

/** What the assistant is told about each checkout, in order. */
const toldAssistant = view((trace: Trace) => {
  const told = statements(trace).filter(
    ({ side, call, exchange: { from, network } }) =>
      side === 'response' && call && from === 'assistant' && network !== 'lost-answer' && network !== 'duplicate',
  );
  return timelines(told, ({ checkoutId }) => checkoutId, endOf);
});

/** A checkout as the assistant last saw it before a tick. */
export function lastShown(trace: Trace, checkoutId: string | undefined, before: number): Statement | undefined {
  if (checkoutId === undefined) return undefined;
  return toldAssistant(trace).get(checkoutId)?.lastBefore(before);
}
