import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import { extended } from '../../../core/extended.ts';
import type { Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { type BusinessCall, callsOf } from '../business/calls.ts';
import { parts, statusOf } from '../business/parts.ts';
import { resourceIdOf } from '../ucp/calls.ts';

/** The completion of a checkout that was not known to be closed or under way. */
export interface Submission extends BusinessCall {
  instruments: Located[];
  /** The checkout once the business had decided. After a slow payment that is a later answer. */
  decided?: Located;
}

export const submissions = view((trace: Trace): Submission[] => {
  const all: Submission[] = [];
  const undecided = new Map<string | undefined, Submission>();
  for (const call of callsOf('checkout')(trace).filter(({ firstUse }) => !firstUse)) {
    const { operation, request, resource, before } = call;
    const id = resourceIdOf(call);
    const open = !/^(complete|canceled)/.test((before && statusOf(before.resource)) ?? '');
    if (operation === 'complete_checkout' && request && open) {
      const submission = extended(call, { instruments: parts(request, 'payment', 'instruments') });
      all.push(submission);
      undecided.set(id, submission);
    }
    const waiting = undecided.get(id);
    if (!waiting || (resource ? statusOf(resource) === IN_PROGRESS : waiting.exchange !== call.exchange)) continue;
    waiting.decided = resource;
    undecided.delete(id);
  }
  return all;
});

/** The status of a checkout that a submission has paid, or is paying as far as the trace shows. */
export function acceptanceOf({ resource, decided = resource }: Submission): Located | undefined {
  return decided && statusOf(decided)?.startsWith('complete') ? parts(decided, 'status')[0] : undefined;
}

/** Whether nothing but the payment can have stood in the way of a submission. */
export function wasReady({ before }: Submission): boolean {
  return before !== undefined && statusOf(before.resource) === 'ready_for_complete';
}
