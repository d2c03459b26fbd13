import { at, listAt, numberAt } from '@seamline/protocols/json';
import { sum } from '@seamline/protocols/ucp/amounts';
import type { Located } from '../../../core/trace/message.ts';
import { type Trace, view } from '../../../core/trace/trace.ts';
import { resourceIdOf } from '../ucp/calls.ts';
import { answersTo, type CallWithResource } from './calls.ts';
import { isClosed, statusOf } from './parts.ts';

/** An answer with a checkout, and the create or update that last said what that checkout is to hold. */
export type Drafted = CallWithResource & { written: CallWithResource };

/**
 * The checkouts as a guest's probe left them. Nobody else has touched those, while a real buyer may have supplied what was
 * lacking on the business's own pages, or have it on file.
 */
export const probedCheckouts = view((trace: Trace): Drafted[] => {
  const writes = new Map<string | undefined, CallWithResource>();
  return answersTo('checkout')(trace).flatMap((call) => {
    if (/^(create|update)_/.test(call.operation) && (call.id === undefined || !isClosed(call.resource)))
      writes.set(resourceIdOf(call), call);
    const written = writes.get(resourceIdOf(call));
    const { deliberate, request } = written?.exchange ?? {};
    const signedIn = trace.holders?.has(request?.headers.authorization?.replace(/^\w+ /, '') ?? '');
    return written && deliberate && !signedIn ? { ...call, written } : [];
  });
});

/** Whether a checkout is ready for an order, or has been accepted as one. */
export function isOrderable(checkout: Located): boolean {
  return /^(ready|complete)/.test(statusOf(checkout) ?? '');
}

/** How many of an item a basket holds, or a request asks for, on all its lines. */
export function heldOf(basket: Located | undefined, item: unknown): number {
  const lines = listAt(basket?.value, 'line_items').filter((line) => at(line, 'item', 'id') === item);
  return sum(lines.map((line) => numberAt(line, 'quantity') ?? 0));
}
