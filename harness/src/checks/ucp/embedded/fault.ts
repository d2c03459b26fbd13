import type { Edit } from '../../../core/faults/edits.ts';
import type { Fault, Rule } from '../../../core/faults/fault.ts';

export const EMBEDDED_PURCHASE = 'transports/embedded';
export const EMBEDDED_REFUSAL = 'transports/embedded-refused';
export const EMBEDDED_DELEGATIONS = 'transports/embedded-delegations';

/** A frame that edits one kind of its messages. */
export function frameFault(id: string, summary: string, operation: string, request: readonly Edit[]): Fault {
  return { id, summary, culprit: 'page', scenario: EMBEDDED_PURCHASE, rules: [{ on: { operation }, request }] };
}

/** The frame takes the business to have answered its first read in this way. */
export function misread(response: readonly Edit[]): Rule {
  return { on: { from: 'page', operation: 'get_checkout', nth: 1 }, response };
}
