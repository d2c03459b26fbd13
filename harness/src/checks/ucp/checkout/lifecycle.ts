import { at, listAt, stringAt } from '@seamline/protocols/json';
import { type Check, holds, ucp } from '../../../core/check/check.ts';
import { inside } from '../../../core/trace/message.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { AUGUST } from '../../on-each.ts';
import { type Answered, checkoutCalls } from '../../readings/ucp/calls.ts';
import { releaseOfCall } from '../../readings/ucp/negotiation.ts';

function inStatus(trace: Trace, status: string): Answered[] {
  return checkoutCalls(trace).filter(({ resource }) => at(resource.value, 'status') === status);
}

export const escalationExplained: Check = {
  id: 'ucp/escalation-explained',
  level: 'error',
  rule: 'A checkout that requires escalation has a continue_url and a message that needs the buyer.',
  source: ucp('checkout > Guidelines'),
  advice: 'Send continue_url, and an error of severity requires_buyer_input or requires_buyer_review.',
  *judge(trace) {
    for (const { resource } of inStatus(trace, 'requires_escalation')) {
      const url = inside(resource, 'continue_url');
      yield holds(url.value, url, 'The checkout requires escalation, and gives the buyer nowhere to go.', {
        cause: 'url',
      });
      const why = listAt(resource.value, 'messages').some((one) =>
        stringAt(one, 'severity')?.startsWith('requires_buyer_'),
      );
      yield holds(why, inside(resource, 'messages'), 'No message says what the buyer is needed for.', {
        cause: 'message',
      });
    }
  },
  faults: [
    {
      id: 'escalation-without-url',
      summary: 'The checkout escalates without a continue_url.',
      culprit: 'checkout',
      scenario: 'journeys/escalation',
      rules: [{ on: { from: 'agent', operation: 'complete_checkout' }, response: [{ remove: '$.continue_url' }] }],
    },
  ],
};

export const completionHasOrder: Check = {
  id: 'ucp/completion-has-order',
  level: 'error',
  rule: 'The answer that completes a checkout names its order. From 2026-08-25, so does every read of a completed one.',
  source: ucp('checkout > Complete Checkout'),
  advice: 'Send order: {id, permalink_url} with status completed.',
  *judge(trace) {
    for (const { resource } of inStatus(trace, 'completed').filter(
      (call) => call.operation === 'complete_checkout' || releaseOfCall(trace, call).version >= AUGUST,
    )) {
      const order = inside(resource, 'order');
      yield holds(order.value, order, 'The checkout is completed, and names no order.', { cause: 'order' });
    }
  },
  faults: [
    {
      id: 'completed-without-order',
      summary: 'The checkout completes without naming the order.',
      culprit: 'checkout',
      rules: [{ on: { to: 'checkout', operation: 'complete_checkout' }, response: [{ remove: '$.order' }] }],
    },
  ],
};
