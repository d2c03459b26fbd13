import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { type Check, fail, holds, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEachSince } from '../../on-each.ts';
import { answersTo } from '../../readings/business/calls.ts';
import { basketOf, messagesOf, statusOf } from '../../readings/business/parts.ts';

export const frozenInProgress: Check = {
  id: 'ucp/checkout-in-progress-refuses-update',
  level: 'error',
  rule: 'An update to a checkout that is complete_in_progress changes nothing, and gets an error.',
  source: ucp('checkout > Accepted completion'),
  advice: 'Answer with the checkout as it is and a recoverable error. The buyer has paid for what it held.',
  judge: onEachSince('2026-08-25', answersTo('update_checkout'), ({ before, resource }) => {
    // The payment may have failed since, and opened the checkout again.
    if (!before || ![before.resource, resource].every((one) => statusOf(one) === IN_PROGRESS)) return undefined;
    if (basketOf(resource) !== basketOf(before.resource))
      return fail(inside(resource, 'line_items'), 'An update changed a checkout that was being completed.');
    const message = 'An update to a checkout that was being completed got no error.';
    return holds(messagesOf(resource, 'error').length > 0, inside(resource, 'messages'), message);
  }),
  faults: [
    {
      ...faultIn('ucp/update-in-progress', 'late-update-dropped', 'The business drops a late update without a word.', {
        on: { operation: 'update_checkout', deliberate: true },
        response: [{ remove: '$.messages' }],
      }),
      alsoBreaks: ['handoff/items-preserved'],
    },
  ],
};
