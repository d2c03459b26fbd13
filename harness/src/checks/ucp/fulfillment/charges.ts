import { at, stringAt } from '@seamline/protocols/json';
import { type Check, fail, holds, OWN_RULE, PASS, quoted } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEach, onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { money } from '../../readings/business/money.ts';
import { isClosed, messagesOf, parts, statusOf, sumOf, texts, totalsOf } from '../../readings/business/parts.ts';

function groupsOf(checkout: Located | undefined): Located[] {
  return checkout ? parts(checkout, 'fulfillment', 'methods', 'groups') : [];
}

/** What the selected options cost together, by each of their totals that all of them state. */
function pricesOfSelection(checkout: Located): number[] {
  const chosen = groupsOf(checkout).map((group) =>
    parts(group, 'options').find(({ value }) => at(value, 'id') === at(group.value, 'selected_option_id')),
  );
  return ['total', 'subtotal', 'fulfillment'].flatMap((type) => {
    const entries = chosen.flatMap((option) => (option ? totalsOf(option, type).slice(0, 1) : []));
    return entries.length > 0 && entries.length === chosen.length ? sumOf(entries) : [];
  });
}

const choiceKept: Check = {
  id: 'ucp/chosen-option-kept',
  level: 'error',
  rule: 'A fulfillment option that is on offer and was chosen is the one selected, or a message says why not.',
  source: OWN_RULE,
  advice: 'Apply selected_option_id to the group that the update names by its id.',
  judge: onEachSince(EVERY_RELEASE, answersTo('update_checkout'), ({ request, resource }) => {
    if (isClosed(resource) || messagesOf(resource, 'warning').length + messagesOf(resource, 'error').length > 0)
      return undefined;
    const wishes = new Map(
      groupsOf(request).map(({ value }) => [at(value, 'id'), stringAt(value, 'selected_option_id')]),
    );
    return groupsOf(resource).map((group) => {
      const [wish, selected] = [wishes.get(at(group.value, 'id')), inside(group, 'selected_option_id')];
      return (
        !!wish &&
        texts(group, 'options', 'id').includes(wish) &&
        holds(
          selected.value === wish,
          selected,
          `The buyer chose ${quoted(wish)}, and the checkout has ${quoted(selected.value)}.`,
        )
      );
    });
  }),
  faults: [
    faultIn(
      'ucp/fulfillment',
      'shipping-upgraded',
      'The business selects express shipping, whatever the buyer chose.',
      { request: [{ set: '$..selected_option_id', to: 'express' }] },
    ),
  ],
};

const chargedAsOffered: Check = {
  id: 'ucp/shipping-charged-as-offered',
  level: 'warning',
  rule: 'The checkout charges no more for fulfillment than the selected options cost, and does not forget to charge for them.',
  source: OWN_RULE,
  advice: "Put the whole price into the option's totals, or list the surcharge as a fee.",
  judge: onEach(answersTo('checkout'), ({ resource }) => {
    const prices = pricesOfSelection(resource);
    const entries = prices.length > 0 ? totalsOf(resource, 'fulfillment') : [];
    const [charged, offered] = [sumOf(entries), Math.max(...prices)];
    const bare = texts(resource, 'totals', 'type').every((type) => ['subtotal', 'tax', 'total'].includes(type));
    const unremarked = parts(resource, 'messages').length + parts(resource, 'discounts', 'applied').length === 0;
    if (bare && unremarked && offered > 0 && statusOf(resource) === 'ready_for_complete') {
      const message = `The selected shipping costs ${money(resource, offered)}, and the totals have no entry for it.`;
      return fail(inside(resource, 'totals'), message, { cause: 'uncharged' });
    }
    if (!entries[0] || !(charged > offered)) return entries[0] && PASS;
    return fail(
      entries[0],
      `The selected shipping costs ${money(resource, offered)}, and ${money(resource, charged)} is charged.`,
    );
  }),
  faults: [
    faultIn('ucp/fulfillment', 'shipping-above-offer', 'The business charges more for shipping than the option says.', {
      response: [{ scale: '$..options[*].totals[*].amount', by: 0.5 }],
    }),
  ],
};

export const CHARGE_CHECKS: readonly Check[] = [choiceKept, chargedAsOffered];
