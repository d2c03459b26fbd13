import { at, stringAt } from '@seamline/protocols/json';
import { type Check, holds, OWN_RULE, quoted, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEach, onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { money } from '../../readings/business/money.ts';
import { amountsAgree, basketOf, parts, sumOf, totalsOf } from '../../readings/business/parts.ts';

const baskets = answersTo('checkout', 'cart');

const allocationsAddUp: Check = {
  id: 'ucp/allocations-add-up',
  level: 'error',
  rule: "A discount's allocations add up to its amount.",
  source: ucp('discount > Allocations Array'),
  advice: 'Round each share, and give what is left over to one of them.',
  judge: onEachSince(EVERY_RELEASE, baskets, ({ resource }) =>
    parts(resource, 'discounts', 'applied').map((discount) => {
      const shares = parts(discount, 'allocations');
      const [sum, amount] = [sumOf(shares), sumOf([discount])];
      return (
        shares.length > 0 &&
        amountsAgree(
          inside(discount, 'allocations'),
          sum,
          amount,
          `A discount of ${money(discount, amount)} has allocations that add up to ${money(discount, sum)}.`,
        )
      );
    }),
  ),
  faults: [
    faultIn('ucp/discount', 'allocation-rounded-off', 'The business loses a cent when it shares a discount out.', {
      response: [{ raise: '$..allocations[0].amount', by: -1 }],
    }),
  ],
};

const withinCost: Check = {
  id: 'ucp/discount-within-cost',
  level: 'error',
  rule: 'Discounts do not take the total of a checkout or cart below zero.',
  source: OWN_RULE,
  advice: 'Cap each discount at what is left to pay, again after every update.',
  judge: onEachSince(EVERY_RELEASE, baskets, ({ resource }) => {
    const [total] = totalsOf(resource, 'total');
    // A basket may owe the buyer by itself, as for a trade-in.
    const costs = sumOf(totalsOf(resource, 'subtotal')) >= 0;
    if (!total || !costs || parts(resource, 'discounts', 'applied').length === 0) return undefined;
    const message = `With its discounts, ${basketOf(resource)} comes to ${money(resource, sumOf([total]))}.`;
    return holds(!(sumOf([total]) < 0), inside(total, 'amount'), message);
  }),
  faults: [
    faultIn('ucp/cart-discount', 'discount-exceeds-basket', 'The business takes off more than the basket costs.', {
      on: { operation: 'create_cart' },
      response: [
        { raise: '$.discounts.applied[0].amount', by: 100_000 },
        { raise: '$.discounts.applied[0].allocations[0].amount', by: 100_000 },
        { raise: "$..totals[?@.type=='items_discount' || @.type=='total'].amount", by: -100_000 },
      ],
    }),
  ],
};

const itemsRolledUp: Check = {
  id: 'ucp/items-discount-is-sum-of-lines',
  level: 'error',
  rule: 'The items_discount in the totals is the sum of those on the lines.',
  source: ucp('discount > Impact on Line Items and Totals'),
  advice: 'Give each discounted line an items_discount entry. A discount on the whole order has the type discount.',
  judge: onEach(baskets, ({ resource }) => {
    const [own, lines] = [
      totalsOf(resource, 'items_discount'),
      parts(resource, 'line_items').flatMap((line) => totalsOf(line, 'items_discount')),
    ];
    const message = `The lines' items_discount entries come to ${money(resource, sumOf(lines))}, and the one in totals is ${money(resource, sumOf(own))}.`;
    // The invariant belongs to the discount extension.
    return (
      own.length + lines.length > 0 &&
      !!at(resource.value, 'discounts') &&
      amountsAgree(inside(resource, 'totals'), sumOf(own), sumOf(lines), message)
    );
  }),
  faults: [
    faultIn('ucp/discount', 'line-discount-unshown', 'The business discounts the items, and shows it on no line.', {
      response: [{ remove: "$.line_items[*].totals[?@.type=='items_discount']" }],
    }),
  ],
};

const inTotals: Check = {
  id: 'ucp/discounts-in-totals',
  level: 'error',
  rule: 'The applied discounts come to what the totals take off.',
  source: OWN_RULE,
  advice: 'List every discount in discounts.applied, automatic ones too, and take each off in the totals.',
  judge: onEach(baskets, ({ resource }) => {
    if (!Array.isArray(at(resource.value, 'discounts', 'applied'))) return undefined;
    const applied = sumOf(parts(resource, 'discounts', 'applied'));
    const off = 0 - sumOf([...totalsOf(resource, 'discount'), ...totalsOf(resource, 'items_discount')]);
    // What a payment term saves stands in the totals alone [terms > Amounts].
    if (off > applied && at(resource.value, 'payment', 'selected_term_id')) return undefined;
    const verdict = amountsAgree(
      inside(resource, 'totals'),
      off,
      applied,
      `The applied discounts come to ${money(resource, applied)}, and the totals take off ${money(resource, off)}.`,
    );
    // A smaller discount entry may be a price that was lowered in place, as free shipping often is.
    return verdict?.kind === 'fail' && totalsOf(resource, 'fulfillment').length > 0 && off < applied
      ? { ...verdict, level: 'warning' }
      : verdict;
  }),
  faults: [
    faultIn('ucp/discount', 'discount-not-taken-off', 'The business lists a discount that the totals do not have.', {
      on: { operation: 'create_checkout' },
      response: [{ scale: '$.discounts.applied..amount', by: 2 }],
    }),
  ],
};

const typed: Check = {
  id: 'ucp/line-discounts-typed',
  level: 'warning',
  rule: 'A discount that is allocated to lines counts under items_discount.',
  source: ucp('discount > Impact on Line Items and Totals'),
  advice: 'Use items_discount for what lands on lines, and discount for the order, its shipping and its fees.',
  judge: onEach(baskets, ({ resource }) => {
    const onLines = parts(resource, 'discounts', 'applied', 'allocations').filter(({ value }) =>
      stringAt(value, 'path')?.startsWith('$.line_items'),
    );
    const message = `${money(resource, sumOf(onLines))} is allocated to lines, and the totals have no items_discount.`;
    return (
      onLines.length > 0 && holds(totalsOf(resource, 'items_discount').length > 0, inside(resource, 'totals'), message)
    );
  }),
  faults: [
    faultIn(
      'ucp/discount',
      'line-discount-as-order-discount',
      'The business counts a discount on items as one on the order.',
      { response: [{ set: "$..totals[?@.type=='items_discount'].type", to: 'discount' }] },
    ),
  ],
};

const automatic: Check = {
  id: 'ucp/automatic-discount-has-no-code',
  level: 'warning',
  rule: 'A discount is automatic or has a code, and not both. The spec says so without a MUST, so this only warns.',
  source: ucp('discount > Automatic Discounts'),
  advice: 'A platform offers to remove a discount that has a code. Leave the code out of an automatic one.',
  judge: onEachSince(EVERY_RELEASE, baskets, ({ resource }) =>
    parts(resource, 'discounts', 'applied').map((discount) => {
      const [code, unasked] = [stringAt(discount.value, 'code'), at(discount.value, 'automatic') === true];
      const message = `The discount ${quoted(at(discount.value, 'title'))} ${unasked ? 'is automatic, and has a code' : 'has no code, and is not marked automatic'}.`;
      return holds(unasked === !code, discount, message);
    }),
  ),
  faults: [
    faultIn(
      'ucp/discount',
      'coded-discount-automatic',
      'The business marks a discount that came from a code as automatic.',
      { response: [{ merge: '$.discounts.applied[*]', with: { automatic: true } }] },
    ),
  ],
};

export const DISCOUNT_AMOUNT_CHECKS: readonly Check[] = [
  allocationsAddUp,
  withinCost,
  itemsRolledUp,
  inTotals,
  typed,
  automatic,
];
