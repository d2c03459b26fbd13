import type { Statement } from '../../trace/facts.ts';
import { inside } from '../../trace/message.ts';
import { orders, sales } from '../../trace/sales.ts';
import { type Check, fail, OWN_RULE, PASS, quoted } from '../check.ts';

export const oneOrderPerApproval: Check = {
  id: 'handoff/one-order-per-approval',
  level: 'error',
  rule: 'One checkout, and one approval of the buyer, make at most one order and so one charge.',
  source: OWN_RULE,
  advice: 'Close the checkout in the same transaction that charges for it, and answer a repeat with the first result.',
  follows: ['handoff/retry-keeps-key'],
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
  },
  faults: [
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
