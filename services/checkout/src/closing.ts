import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { Business } from './business.ts';
import { type CheckoutView, viewOf } from './checkout-view.ts';
import type { Session } from './checkouts.ts';
import { placeOrder } from './orders.ts';

/** How long the bank takes over a card that it does not answer for at once. */
const PROCESSING_MS = 3000;

/** The checkout with the terms that it has now, which no longer follow from the session. */
function frozen(business: Business, session: Session, status: CheckoutView['status']): CheckoutView {
  const last = viewOf(business, session, { ships: true, onPage: true });
  // A completion has verified every claim.
  if (status !== 'canceled') for (const applied of last.discounts?.applied ?? []) applied.provisional &&= false;
  const notices = last.messages?.filter(
    (message) => message.type === 'warning' && message.presentation === 'disclosure',
  );
  const paid = status !== 'canceled' && session.shares && { payment: { ...last.payment, instruments: session.shares } };
  return { ...last, ...paid, status, messages: notices };
}

function close(business: Business, session: Session, status: 'completed' | 'canceled'): CheckoutView {
  const { continue_url: _, expires_at: _expiry, ...last } = frozen(business, session, status);
  session.processing = undefined;
  session.actions = [];
  session.final = last;
  return last;
}

function moveStock({ lines }: Session, sign: 1 | -1): void {
  for (const { item, quantity } of lines) item.stock += sign * quantity;
}

export function cancel(business: Business, session: Session): CheckoutView {
  if (session.processing) moveStock(session, 1);
  return close(business, session, 'canceled');
}

function fulfil(business: Business, session: Session): CheckoutView {
  const completed = close(business, session, 'completed');
  completed.order = placeOrder(business, session, completed);
  return completed;
}

/** Applies what the time has done to a session: the bank has answered, or the session has expired. */
export function catchUp(business: Business, session: Session): void {
  const { final, processing, expiresAt } = session;
  if (final || business.clock() < (processing?.until ?? expiresAt)) return;
  if (processing?.until !== undefined) fulfil(business, session);
  else cancel(business, session);
}

/**
 * Takes the goods out of stock, and places the order now or, for a slow payment, when the bank has answered. While an
 * Action is outstanding the checkout stays `complete_in_progress`, until `resume`, `reopen` or its expiry.
 */
export function accept(business: Business, session: Session, slow: boolean): CheckoutView {
  const view = frozen(business, session, 'complete_in_progress');
  const waits = session.actions.length > 0;
  session.processing = { view, until: waits ? undefined : business.clock() + PROCESSING_MS };
  moveStock(session, -1);
  if (waits) return view;
  if (!slow) return fulfil(business, session);
  // The order's webhook is due whether or not anybody asks.
  business.later(PROCESSING_MS, async () => void (session.processing && fulfil(business, session)));
  return view;
}

/** Places the order of an accepted completion, if its last Action is done. */
export function resume(business: Business, session: Session): void {
  if (session.processing && session.actions.length === 0) fulfil(business, session);
}

/** Gives up an accepted completion. The checkout is open again, and shows why until it is next written. */
export function reopen(session: Session, failure: Message): void {
  if (!session.processing) return;
  moveStock(session, 1);
  Object.assign(session, { processing: undefined, actions: [], failure });
}
