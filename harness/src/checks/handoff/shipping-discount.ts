import { listAt, numberAt, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { type Check, holds, OWN_RULE } from '../../core/check/check.ts';
import { statements } from '../../core/trace/facts.ts';
import { inside } from '../../core/trace/message.ts';
import { onEach } from '../on-each.ts';

/** The whole name of a discount that waives shipping and does nothing else: "Free shipping over $30", "FREESHIP". */
const FREE_SHIPPING = /^free[ _-]?(standard )?(ship(ping)?|delivery)( (on|over|for|above|from)\b[^+&]*)?$/i;

/** What an applied discount takes off the shipping: by its allocations, or else by its title or code. */
function offShipping(discount: unknown): number {
  const allocations = listAt(discount, 'allocations');
  const named = FREE_SHIPPING.test(stringAt(discount, 'title') ?? stringAt(discount, 'code') ?? '');
  if (allocations.length === 0) return named ? (numberAt(discount, 'amount') ?? 0) : 0;
  return allocations
    .filter((allocation) => /shipping|fulfillment/.test(stringAt(allocation, 'path') ?? ''))
    .reduce<number>((sum, allocation) => sum + (numberAt(allocation, 'amount') ?? 0), 0);
}

/** Without the discount extension, an entry of the totals may still say what it is for. */
function waived(document: unknown): number {
  const applied = listAt(document, 'discounts', 'applied');
  const entries = listAt(document, 'totals')
    .filter((entry) => stringAt(entry, 'type') === 'discount')
    .map((entry) => ({ title: stringAt(entry, 'display_text'), amount: Math.abs(numberAt(entry, 'amount') ?? 0) }));
  return (applied.length > 0 ? applied : entries).reduce<number>((sum, one) => sum + offShipping(one), 0);
}

export const shippingWaivedOnce: Check = {
  id: 'handoff/shipping-waived-once',
  level: 'error',
  rule: 'A discount on shipping takes no more off the total than the shipping adds to it.',
  source: OWN_RULE,
  advice: 'State shipping at its full price and the discount beside it, or state it as 0 and leave the discount out.',
  judge: onEach(statements, (statement) => {
    const { amounts, currency, value, call } = statement;
    const [shipping, discount, total] = ['fulfillment', 'discount', 'total'].map((type) => amounts.get(type));
    if (!call || !shipping || !discount || !total || !currency) return undefined;
    // A discount that is listed and not subtracted costs nobody anything.
    const elsewhere = listAt(value, 'discounts', 'applied').reduce<number>(
      (sum, one) => sum + (numberAt(one, 'amount') ?? 0) - offShipping(one),
      0,
    );
    const subtracted = Math.abs(discount.value) + Math.abs(amounts.get('items_discount')?.value ?? 0);
    const off = Math.min(waived(value), subtracted - elsewhere);
    if (off <= 0) return undefined;
    const show = (amount: number): string => formatMoney(amount, currency.value);
    const due = total.value + off - shipping.value;
    const cost = shipping.value === 0 ? 'was already free' : `costs only ${show(shipping.value)}`;
    const message = `Shipping ${cost}, and ${show(off)} comes off for it. The total should be ${show(due)}.`;
    const details = { cause: 'twice', expected: show(due), actual: show(total.value) };
    return holds(off <= shipping.value, inside(statement, ...discount.path), message, details);
  }),
  faults: [
    {
      id: 'free-shipping-counted-twice',
      summary: 'The checkout sets shipping to 0 and also subtracts it as a discount.',
      culprit: 'checkout',
      scenario: 'money/free-shipping',
      rules: [
        {
          on: { to: 'checkout', answerHas: "$..totals[?@.type=='fulfillment']" },
          response: [
            { set: "$.totals[?@.type=='fulfillment'].amount", to: 0 },
            { raise: "$.totals[?@.type=='total'].amount", by: -500 },
          ],
        },
      ],
    },
  ],
};
