import { type Check, OWN_RULE } from '../../core/check/check.ts';
import { FACTS } from '../readings/deal/table.ts';
import { misfilledCarts } from './cart-filled.ts';
import { preserved } from './preserved.ts';

export const itemsPreserved: Check = {
  id: 'handoff/items-preserved',
  level: 'error',
  rule: 'Items and their quantities stay the same from the page to the order, unless a message about them says why not.',
  source: OWN_RULE,
  advice:
    'Pass variant ids and quantities on untouched. A business replaces its lines with those of an update, and says in messages if it has to change them.',
  judge: (trace) => [...preserved(FACTS.items)(trace), ...misfilledCarts(trace)],
  faults: [
    {
      id: 'quantity-changed',
      summary: 'The agent orders one more than it was asked to.',
      culprit: 'agent',
      rules: [
        {
          on: { from: 'agent', operation: 'create_checkout' },
          request: [{ raise: '$.line_items[0].quantity', by: 1 }],
        },
      ],
    },
    {
      id: 'lines-merged',
      summary: 'The business keeps a line that an update of the cart leaves out.',
      culprit: 'checkout',
      scenario: 'conformance/ucp/cart',
      rules: [
        {
          on: { operation: 'update_cart', nth: 2 },
          request: [{ replace: /"line_items":\[/, with: '$&{"item":{"id":"assam"},"quantity":1},' }],
        },
      ],
    },
    {
      id: 'webhook-item-swapped',
      summary: 'The webhook announces another item than the checkout held.',
      culprit: 'checkout',
      scenario: 'signatures/signed-purchase',
      rules: [{ on: { operation: 'order_webhook' }, request: [{ set: '$.line_items[0].item.id', to: 'matcha' }] }],
    },
    {
      id: 'item-swapped',
      summary: 'The assistant checks out another item than the buyer approved.',
      culprit: 'assistant',
      rules: [
        {
          on: { from: 'assistant', operation: 'create_checkout' },
          request: [{ set: '$.line_items[0].item.id', to: 'matcha' }],
        },
      ],
    },
  ],
};

export const availabilityPreserved: Check = {
  id: 'handoff/availability-preserved',
  level: 'error',
  rule: 'A page or an agent does not offer what the business says is sold out.',
  source: OWN_RULE,
  advice: "Read the stock from the checkout's own source, and pass its out_of_stock errors on.",
  judge: preserved(FACTS.availability),
  faults: [
    {
      id: 'sold-out-hidden',
      summary: 'The agent passes on the error of a sold-out item as a detail that is missing.',
      culprit: 'agent',
      scenario: 'journeys/no-stock',
      rules: [{ on: { to: 'agent' }, response: [{ set: "$.messages[?@.code=='out_of_stock'].code", to: 'missing' }] }],
    },
  ],
};
