import { at, stringAt } from '@seamline/protocols/json';
import { type Check, holds, quoted, ucp } from '../../../core/check/check.ts';
import { inside, type Located } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { EVERY_RELEASE, onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { messagesOf, parts, statusOf, textAt, texts } from '../../readings/business/parts.ts';

/** What a checkout itself shows to be lacking. An instrument does not count, since the completion brings one. */
function lackOf(checkout: Located): string | undefined {
  if (parts(checkout, 'line_items').length === 0) return 'has no line items';
  const missing = messagesOf(checkout, 'error')
    .filter(({ value }) => at(value, 'code') === 'missing')
    .map(({ value }) => stringAt(value, 'path') ?? '')
    .find((path) => /^\$\.(line_items|buyer|fulfillment)/.test(path));
  if (missing) return `says that ${quoted(missing)} is missing`;
  const named = texts(checkout, 'fulfillment', 'methods', 'line_item_ids');
  const [delivered, left] = [true, false].map((is) =>
    parts(checkout, 'line_items').filter(({ value }) => named.includes(textAt(value, 'id')) === is),
  );
  // Another item may need no delivery.
  const stranded = left?.find((line) =>
    delivered?.some(({ value }) => textAt(value, 'item', 'id') === textAt(line.value, 'item', 'id')),
  );
  if (stranded) return `no method of fulfillment has the line ${quoted(at(stranded.value, 'id'))}`;
  const choices = parts(checkout, 'fulfillment', 'methods', 'groups').filter(
    (group) => parts(group, 'options').length > 1,
  );
  const open = choices.length > 0 && !choices.some(({ value }) => at(value, 'selected_option_id'));
  return open ? 'offers several delivery options of which none is selected' : undefined;
}

export const readyLacksNothing: Check = {
  id: 'ucp/ready-checkout-lacks-nothing',
  level: 'warning',
  rule: 'A checkout that is ready_for_complete has line items, leaves none of them out of its fulfillment, says of nothing but payment that it is missing, and has a selected delivery option if it offers several.',
  source: ucp('checkout > Status Values'),
  advice:
    'Keep the status incomplete, with an error that says what is missing. A platform pays as soon as it is ready.',
  judge: onEachSince(EVERY_RELEASE, answersTo('checkout'), ({ resource }) => {
    if (statusOf(resource) !== 'ready_for_complete') return undefined;
    const lack = lackOf(resource);
    return holds(!lack, inside(resource, 'status'), `The checkout is ready_for_complete, and ${lack}.`);
  }),
  faults: [
    faultIn('ucp/fulfillment', 'ready-without-address', 'The business calls a checkout ready that has no address.', {
      on: { operation: 'create_checkout' },
      response: [{ set: '$.status', to: 'ready_for_complete' }],
    }),
  ],
};
