import { stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, OWN_RULE, PASS, quoted, type Verdict } from '../../core/check/check.ts';
import type { Statement } from '../../core/trace/facts.ts';
import { inside } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { orders, sales } from '../readings/deal/sales.ts';
import { webhooks } from '../readings/ucp/webhooks.ts';

/** A business that answers a repeat with the first order may have made a second all the same, which its webhooks show. */
function* announcedTwice(trace: Trace): Iterable<Verdict> {
  const firstOf = new Map<string, string>();
  for (const webhook of webhooks(trace)) {
    const [{ orderId, fromBusiness }, checkoutId] = [webhook, stringAt(webhook.value, 'checkout_id')];
    if (!orderId || !checkoutId || fromBusiness === false) continue;
    const first = firstOf.get(checkoutId) ?? orderId;
    firstOf.set(checkoutId, first);
    const message = `Webhooks announce two orders for one checkout, ${quoted(first)} and ${quoted(orderId)}.`;
    yield holds(first === orderId, inside(webhook, 'id'), message, { expected: first, actual: orderId });
  }
}

export const oneOrderPerApproval: Check = {
  id: 'handoff/one-order-per-approval',
  level: 'error',
  rule: 'One checkout, and one approval of the buyer, make at most one order and so one charge.',
  source: OWN_RULE,
  advice: 'Close the checkout in the same transaction that charges for it, and answer a repeat with the first result.',
  *judge(trace) {
    const approvals = new Map(sales(trace).map(({ order, decision }) => [order, decision?.approved && decision]));
    const firstOf = new Map<unknown, Statement>();
    for (const order of orders(trace)) {
      const grounds = [order.checkoutId, approvals.get(order)].filter(Boolean);
      if (grounds.length === 0) continue;
      const first = grounds.map((ground) => firstOf.get(ground)).find(Boolean);
      for (const ground of grounds) firstOf.set(ground, first ?? order);
      if (!first) yield PASS;
      else {
        const same = first.checkoutId === order.checkoutId ? 'checkout' : 'approval';
        const message = `This ${same} already made the order ${quoted(first.orderId)}. With ${quoted(order.orderId)} the buyer pays twice.`;
        yield fail(inside(order, 'order'), message, { expected: first.orderId, actual: order.orderId });
      }
    }
    yield* announcedTwice(trace);
  },
  faults: [
    {
      id: 'second-order-announced',
      summary: 'The checkout confirms one order, and its webhooks tell of a second.',
      culprit: 'checkout',
      scenario: 'business/shipment-and-refund',
      rules: [{ on: { operation: 'order_webhook', nth: 2 }, request: [{ set: '$.id', to: 'ord_second' }] }],
    },
    {
      id: 'retry-buys-twice',
      summary: 'The checkout places a second order when a completion is retried.',
      culprit: 'checkout',
      scenario: 'network/lost-answer-behind-agent',
      rules: [
        {
          on: { to: 'checkout', operation: 'complete_checkout', nth: 2 },
          response: [{ set: '$.order.id', to: 'ord_second' }],
        },
      ],
    },
  ],
};
