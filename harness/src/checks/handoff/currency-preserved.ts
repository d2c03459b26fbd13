import { stringAt } from '@seamline/protocols/json';
import { type Check, holds, OWN_RULE } from '../../core/check/check.ts';
import { inside } from '../../core/trace/message.ts';
import { onEach } from '../on-each.ts';
import { orders, placings } from '../readings/business/orders.ts';
import { textAt } from '../readings/business/parts.ts';
import { FACTS } from '../readings/deal/table.ts';
import { preserved } from './preserved.ts';

/** Links reach only an order's first webhook, and end at an escalation. Its currency holds for good [order > Order]. */
const ordersInCurrency = onEach(orders, ({ order }, trace) => {
  const expected = stringAt(placings(trace).get(textAt(order.value, 'id'))?.resource.value, 'currency');
  const [place, actual] = [inside(order, 'currency'), stringAt(order.value, 'currency')];
  const message = "The order's currency differs from its checkout's.";
  return !!expected && !!actual && holds(actual === expected, place, message, { expected, actual });
});

export const currencyPreserved: Check = {
  id: 'handoff/currency-preserved',
  level: 'error',
  rule: 'A purchase is charged in the currency in which it was quoted.',
  source: OWN_RULE,
  advice: 'Take the currency from the same place as the amounts, and never from a default.',
  async *judge(trace) {
    yield* preserved(FACTS.currency)(trace);
    yield* ordersInCurrency(trace);
  },
  faults: [
    {
      id: 'currency-changed',
      summary: 'The checkout quotes in one currency and charges the same number in another.',
      culprit: 'checkout',
      rules: [{ on: { from: 'agent' }, response: [{ set: '$.currency', to: 'CHF' }] }],
    },
  ],
};
