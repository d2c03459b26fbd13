import { at, objectAt } from '@seamline/protocols/json';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEach } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { isClosed, messagesOf, parts, texts, totalsOf } from '../../readings/business/parts.ts';
import { productsIn } from '../catalog/lookup.ts';

export const PROBE = 'ucp/loyalty';

export const failedClaimTold: Check = {
  id: 'ucp/failed-membership-told',
  level: 'error',
  rule: 'An update that claims a provisional membership again gets that membership, or eligibility_invalid.',
  source: ucp('loyalty > Loyalty behavior'),
  advice: 'If a claim that you accepted cannot be verified, say so. The buyer otherwise loses its benefits unawares.',
  judge: onEach(answersTo('update_checkout', 'update_cart'), ({ request, resource, before, agreed }) => {
    if (isClosed(resource) || agreed?.capabilities.has(NEW_CAPABILITY.loyalty) === false) return undefined;
    const told = texts(resource, 'messages', 'code').includes('eligibility_invalid');
    return texts(request, 'context', 'eligibility')
      .filter((key) => at(before?.resource.value, 'loyalty', key, 'provisional') === true)
      .map((key) =>
        holds(
          told || at(resource.value, 'loyalty', key),
          inside(resource, 'loyalty'),
          `The membership ${quoted(key)} was accepted and is still claimed. It is gone, without eligibility_invalid.`,
        ),
      );
  }),
  faults: [
    faultIn(PROBE, 'membership-dropped-silently', 'The business drops a claimed membership without a word.', {
      on: { operation: 'update_checkout', nth: 2 },
      response: [{ remove: '$.loyalty' }],
    }),
  ],
};

/** A discount, a list price, or free shipping. */
function showsReduction(resource: Located): boolean {
  const reduced = (holder: Located): boolean =>
    ['discount', 'items_discount'].some((type) => totalsOf(holder, type).length > 0);
  const listed = (product: Located): boolean =>
    parts(product, 'list_price_range').length + parts(product, 'variants', 'list_price').length > 0;
  return (
    [resource, ...parts(resource, 'line_items')].some(reduced) ||
    productsIn(resource).some(listed) ||
    totalsOf(resource, 'fulfillment').some(({ value }) => at(value, 'amount') === 0)
  );
}

export const benefitPriced: Check = {
  id: 'ucp/member-benefit-priced',
  // No member of the message says for certain that the benefit is one of money.
  level: 'warning',
  rule: 'An answer with membership_benefit_eligible shows a discount in its totals, free shipping, or a list price.',
  source: ucp('loyalty > Monetary loyalty benefits'),
  advice: 'Put member prices under items_discount, and in a catalog give list_price beside the lower price.',
  judge: onEach(answersTo('checkout', 'cart', 'catalog'), ({ resource }) => {
    const told = messagesOf(resource, 'info').find(({ value }) => at(value, 'code') === 'membership_benefit_eligible');
    const applies = told || Object.keys(objectAt(resource.value, 'loyalty')).length > 0;
    const message = "A member's benefit is said to apply, and no price or total shows it.";
    return !!applies && holds(!told || showsReduction(resource), told ?? resource, message);
  }),
  faults: [
    faultIn(PROBE, 'member-benefit-unpriced', 'The business announces a benefit that no total shows.', {
      on: { operation: 'create_checkout', nth: 2 },
      response: [
        {
          replace: /"messages":\[/,
          with: '$&{"type":"info","code":"membership_benefit_eligible","content":"Members save 10%."},',
        },
      ],
    }),
  ],
};
