import { at, listAt } from '@seamline/protocols/json';
import { type Check, fail, holds, ucp } from '../../../core/check/check.ts';
import { faultIn } from '../../faults/fault-in.ts';
import { onEachSince } from '../../on-each.ts';
import { callsOf } from '../../readings/business/calls.ts';

export const oneInstrument: Check = {
  id: 'ucp/one-instrument',
  level: 'error',
  rule: 'From 2026-08-25, a completion with several instruments fails with payment_failed, unless split payments were negotiated. A refusal in other words only warns.',
  source: ucp('overview > Instrument Cardinality'),
  advice:
    'Count the instruments before you charge one. Picking among them may charge a card that the buyer did not mean.',
  judge: onEachSince('2026-08-25', callsOf('complete_checkout'), ({ request, answer, agreed, before }) => {
    const { length } = listAt(request?.value, 'payment', 'instruments');
    const splits = !agreed || [...agreed.capabilities.keys()].some((name) => name.endsWith('.split_payments'));
    if (length < 2 || splits || at(before?.resource.value, 'status') !== 'ready_for_complete') return undefined;
    if (String(at(answer.value, 'status')).startsWith('complete'))
      return fail(answer, `A completion with ${length} instruments was accepted. Expected payment_failed.`);
    const named = listAt(answer.value, 'messages').some((message) => at(message, 'code') === 'payment_failed');
    return holds(named, answer, `The refusal of ${length} instruments does not say payment_failed.`, {
      level: 'warning',
    });
  }),
  faults: [
    faultIn(
      'ucp/two-instruments',
      'first-instrument-charged',
      'The business charges the first of several instruments.',
      { on: { operation: 'complete_checkout' }, request: [{ remove: '$.payment.instruments[1]' }] },
    ),
  ],
};
