import { createHash } from 'node:crypto';
import { APPROVED } from '@seamline/protocols/ucp/names';
import type { CheckoutView } from './checkout-view.ts';
import { problem } from './outcomes.ts';

/** Stands for one approval of one state of a checkout. */
export function digestOf(approval: string, { currency, line_items, totals, buyer, fulfillment }: CheckoutView): string {
  const approved = JSON.stringify([approval, currency, line_items, totals, buyer, fulfillment]);
  return createHash('sha256').update(approved).digest('base64url');
}

export function changedSinceApproval(checkout: CheckoutView): CheckoutView {
  const refusal = problem(APPROVED.changed, 'The checkout has changed since it was approved. Nothing was charged.');
  return { ...checkout, status: 'incomplete', messages: [refusal, ...(checkout.messages ?? [])] };
}
