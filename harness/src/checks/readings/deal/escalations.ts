import { stringAt } from '@seamline/protocols/json';
import type { Statement } from '../../../core/trace/facts.ts';
import type { Trace } from '../../../core/trace/trace.ts';
import { checkoutCalls } from '../ucp/calls.ts';
import { lastShown } from './sales.ts';

/** The checkouts that, as the assistant last saw them before a tick, only the buyer can take further. */
export function escalations(trace: Trace, before: number): { shown: Statement; url: string }[] {
  const ids = new Set(checkoutCalls(trace).map(({ resource }) => stringAt(resource.value, 'id')));
  return [...ids].flatMap((id) => {
    const shown = lastShown(trace, id, before);
    const url = stringAt(shown?.value, 'continue_url');
    return shown?.status === 'requires_escalation' && url ? [{ shown, url }] : [];
  });
}

/** The operation of an exchange in which a browser opens a `continue_url` outside a frame. */
export const CONTINUE_VISIT = 'continue_page';
