import type { Edit } from '../../../faults/edits.ts';
import type { Fault } from '../../../faults/fault.ts';

export const EMBEDDED_PURCHASE = 'transports/embedded';

/** A frame that edits one kind of its messages. */
export function frameFault(id: string, summary: string, operation: string, request: readonly Edit[]): Fault {
  return { id, summary, culprit: 'page', scenario: EMBEDDED_PURCHASE, rules: [{ on: { operation }, request }] };
}
