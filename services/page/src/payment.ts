import { outcomeAfter, PATIENCE_MS } from '@seamline/protocols/ucp/in-progress';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import { type Approval, approvalOf, changedAfterRead, headersOf, isPayable, isStillApproved } from './approval.ts';
import { cardsFor } from './cards.ts';
import { checkoutOf, noted, read, shown } from './checkout.ts';
import type { CheckoutSummary } from './checkout-summary.ts';
import type { Input } from './inputs.ts';
import { basket, type OrderSummary } from './summaries.ts';
import type { Shopping } from './visitor.ts';
import { CHANGED, CLOSED, obstacleIn } from './wording.ts';

/** The checkout as it is now, and why it is no order. */
interface Unpaid {
  checkout: CheckoutSummary;
  obstacle: string;
}

export type Review = Unpaid | { checkout: CheckoutSummary; approval: Approval };
export type Payment = Unpaid | { order: OrderSummary };

/** What the buyer is to approve. */
export async function review(shopping: Shopping, { checkout_id, card }: Input<'review'>): Promise<Review> {
  const now = await checkoutOf(shopping, checkout_id);
  const checkout = shown(shopping, now, card);
  return isPayable(now) ? { checkout, approval: approvalOf(checkout) } : { checkout, obstacle: obstacleIn(now) };
}

/** The order is read from its checkout: once it exists, the answer must not depend on a further request. */
function outcomeOf(shopping: Shopping, checkout: Checkout, { card, approval }: Input<'pay'>): Payment {
  const { id: checkout_id, order } = checkout;
  const receipt = order && shopping.receipts.get(order.id);
  if (!order || receipt?.key !== approval.key)
    return {
      checkout: shown(shopping, checkout, CLOSED[checkout.status] ? undefined : card),
      obstacle: obstacleIn(checkout),
    };
  return { order: { order_id: order.id, checkout_id, via: receipt.via, ...basket(checkout), terms: receipt.terms } };
}

/** Places the order if the checkout is still what was approved. A repeat gets the outcome of the first call. */
export async function pay(shopping: Shopping, input: Input<'pay'>): Promise<Payment> {
  const { visitor, backend, options } = shopping;
  const { checkout_id: id, approval, by_agent } = input;
  const headers = headersOf(approval);
  const now = await checkoutOf(shopping, id, headers.read);
  if (!isPayable(now)) return outcomeOf(shopping, now, input);
  const checkout = shown(shopping, now, input.card);
  if (!isStillApproved(checkout, approval)) return { checkout, obstacle: CHANGED };

  const { card } = cardsFor(now, options.cards, input.card);
  const { key } = approval;
  visitor.pending = { checkoutId: id, receipt: { via: by_agent ? 'agent' : 'buyer', terms: checkout.terms, key } };
  const accepted = await backend(
    'complete_checkout',
    id,
    { payment: { instruments: card ? [card.instrument] : [] } },
    headers.completion,
  );
  if (changedAfterRead(accepted))
    return { checkout: shown(shopping, await read(shopping, id), input.card), obstacle: CHANGED };
  const paid = await outcomeAfter(accepted, {
    statusOf: ({ status }) => status,
    read: () => backend('get_checkout', id),
    wait: options.wait,
    longestMs: PATIENCE_MS,
  });
  return outcomeOf(shopping, noted(shopping, { ...paid, id }), input);
}
