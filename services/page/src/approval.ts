import { createHash, randomUUID } from 'node:crypto';
import type { HttpHeaders } from '@seamline/protocols/http';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import { APPROVED } from '@seamline/protocols/ucp/names';
import * as z from 'zod';
import type { CheckoutSummary } from './checkout-summary.ts';

/** Goes to the browser with what the buyer is shown, and comes back with their yes. */
export const APPROVAL = z.strictObject({
  /** The idempotency key of the completion, however often the yes is sent. */
  key: z.uuid(),
  digest: z.string().max(64),
});

export type Approval = z.infer<typeof APPROVAL>;

function digestOf(shown: CheckoutSummary): string {
  const { checkout_id, currency, line_items, totals, terms, bank_asks } = shown;
  const approved = JSON.stringify([checkout_id, currency, line_items, totals, terms, bank_asks]);
  return createHash('sha256').update(approved).digest('base64url');
}

export function approvalOf(shown: CheckoutSummary): Approval {
  return { key: randomUUID(), digest: digestOf(shown) };
}

export function isStillApproved(now: CheckoutSummary, { digest }: Approval): boolean {
  return digestOf(now) === digest;
}

/** For the last read and the completion, so that the business orders what was read although a platform may write in between. */
export function headersOf({ key }: Approval): Record<'read' | 'completion', HttpHeaders> {
  return { read: { [APPROVED.header]: key }, completion: { [APPROVED.header]: key, 'idempotency-key': key } };
}

export function changedAfterRead({ messages }: Checkout): boolean {
  return messages?.some(({ code }) => code === APPROVED.changed) ?? false;
}

/** Nothing is missing but the payment, or the buyer's own word. */
export function isPayable({ status, messages = [] }: Checkout): boolean {
  const errors = messages.filter(({ type }) => type === 'error');
  if (status === 'incomplete') return errors.length > 0 && errors.every(({ code }) => code === 'payment_failed');
  return status === 'ready_for_complete' || status === 'requires_escalation';
}
