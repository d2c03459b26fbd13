import { at } from '@seamline/protocols/json';
import { type Check, OWN_RULE, PASS } from '../../core/check/check.ts';
import { type Link, links } from '../../core/trace/facts.ts';
import { basisOf, changed } from './changed.ts';

/** The first item whose quantity differs across a link. */
export function changedItem({ before, after }: Link): string | undefined {
  const added = [...(after.lines ?? [])].filter(([, { incidental }]) => !incidental).map(([id]) => id);
  return [...(before.lines?.keys() ?? []), ...added].find(
    (id) => before.lines?.get(id)?.quantity.value !== after.lines?.get(id)?.quantity.value,
  );
}

/** A quote's items reach the business in a request, which has links of its own, unless that only names the cart. */
function carriesItems({ kind, before, after }: Link): boolean {
  const requested = after.side === 'response' && at(after.call?.request?.value, 'cart_id') === undefined;
  return Boolean(before.lines && after.lines) && kind !== 'catalog' && !(kind === 'quote' && requested);
}

export const itemsPreserved: Check = {
  id: 'handoff/items-preserved',
  level: 'error',
  rule: 'Items and their quantities stay the same from the page to the order, unless a message says why not.',
  source: OWN_RULE,
  advice: 'Pass variant ids and quantities on untouched. A business that has to change them says so in messages.',
  *judge(trace) {
    for (const link of links(trace).filter(carriesItems)) {
      const id = changedItem(link);
      yield id === undefined
        ? PASS
        : changed(trace, link, `The quantity of ${id} differs from ${basisOf(link)}.`, {
            read: ({ lines }) => lines?.get(id)?.quantity,
            show: (quantity) => `${quantity} × ${id}`,
          });
    }
  },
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
