import { keep } from '@seamline/protocols/records';
import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { CheckoutRequest, RequestBodies } from '@seamline/protocols/ucp/model/schemas';
import { CAPABILITY, NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import { selectedIn } from '@seamline/protocols/ucp/request-form';
import { type Action, withActions } from './actions.ts';
import { askForAge } from './age-check.ts';
import { changedSinceApproval, digestOf } from './approval.ts';
import { type Business, type Caller, mayOpen } from './business.ts';
import { findCart } from './carts.ts';
import { type CheckoutView, viewOf, withoutCredential } from './checkout-view.ts';
import { accept, cancel, catchUp } from './closing.ts';
import { unprovenClaims } from './eligibility.ts';
import { unknownSelections } from './fulfillment/selection.ts';
import type { Account } from './identity.ts';
import { type Line, linesFor } from './lines.ts';
import { notFound, problem, Refusal } from './outcomes.ts';
import { askBank } from './payment/authentication.ts';
import { splitOf, withFailedSplit } from './payment/split.ts';
import { PAY_NOW, selectTerm, withTermWarning } from './payment/terms.ts';
import { authorize } from './payments.ts';
import { withPolicies } from './policies.ts';
import { constraintBreaches, withConstraints } from './request-constraints.ts';

export interface Session {
  id: string;
  /** Empty for a checkout that a permalink has made, until a platform opens it. */
  owner: string;
  account?: Account;
  request: CheckoutRequest;
  lines: Line[];
  /** The cart that it was made from. */
  cartId?: string;
  expiresAt: number;
  /** The instrument last tried, without its credential. */
  instrument?: Instrument;
  /** What each instrument of a split payment is to pay. */
  shares?: Instrument[];
  /** The selected payment term, if its platform has negotiated terms. */
  term?: string;
  /** The digest of the last read that named an approval. */
  approved?: string;
  /** The bank wants the buyer to confirm that instrument. */
  challenged?: boolean;
  /** Its platform takes several groups for a method, so goods leave from where they are kept. */
  splits: boolean;
  actions: Action[];
  /** Set from an accepted completion until the bank has decided, or without `until`, until its Actions are done. */
  processing?: { view: CheckoutView; until?: number };
  /** Why the last accepted completion came to nothing. */
  failure?: Message;
  /** Set once completed or canceled, after which nothing changes. */
  final?: CheckoutView;
}

const LIFETIME_MS = 6 * 3_600_000;

function view(business: Business, caller: Caller, session: Session, blocked = false): CheckoutView {
  const checkout = viewOf(business, session, {
    ships: caller.negotiated.has(CAPABILITY.fulfillment),
    onPage: caller.insider === 'storefront',
  });
  const stated = withConstraints(withPolicies(checkout, business, caller, session), business, caller, session);
  return withActions(stated, caller, session, blocked);
}

function current(business: Business, caller: Caller, id: string | undefined): Session | undefined {
  const session = id === undefined ? undefined : business.sessions.get(id);
  if (session) session.owner ||= caller.profileUrl;
  if (!session || !mayOpen(caller, session)) return undefined;
  catchUp(business, session);
  return session;
}

function findOpen(business: Business, caller: Caller, id: string): Session {
  const session = current(business, caller, id) ?? notFound('checkout', id);
  if (session.final)
    throw new Refusal('checkout_closed', `This checkout is ${session.final.status} and cannot change.`);
  // A guest who signs in on the way keeps the checkout. A sign-in at the storefront must not take it from its platform.
  if (session.owner === caller.profileUrl) session.account ??= caller.account;
  session.failure = undefined;
  return session;
}

export function createCheckout(business: Business, caller: Caller, asked: CheckoutRequest): CheckoutView {
  const cart = asked.cart_id === undefined ? undefined : findCart(business, caller, asked.cart_id);
  const earlier = current(business, caller, cart?.checkoutId);
  if (earlier && !earlier.final) return view(business, caller, earlier);

  // What the cart holds wins over the request [cart > Cart-to-Checkout Conversion].
  const request = { ...asked, ...cart?.request };
  const lines = cart?.lines ?? linesFor(business, request.line_items);
  const id = business.newId('chk');
  const session = {
    id,
    owner: caller.profileUrl,
    account: caller.account,
    request,
    lines,
    cartId: cart?.id,
    actions: [],
    splits: caller.takesGroups,
    term: caller.negotiated.has(NEW_CAPABILITY.terms) ? PAY_NOW : undefined,
    expiresAt: business.clock() + LIFETIME_MS,
  };
  keep(business.sessions, id, session, request);
  askForAge(business, caller, session);
  if (cart) cart.checkoutId = id;
  return view(business, caller, session);
}

export function getCheckout(business: Business, caller: Caller, id: string): CheckoutView {
  const session = current(business, caller, id) ?? notFound('checkout', id);
  const checkout = view(business, caller, session);
  if (caller.approval) session.approved = digestOf(caller.approval, checkout);
  return checkout;
}

export function updateCheckout(business: Business, caller: Caller, id: string, asked: CheckoutRequest): CheckoutView {
  const session = findOpen(business, caller, id);
  const refusals = session.processing
    ? [problem('completion_in_progress', 'The order is being placed, and cannot change.')]
    : [...constraintBreaches(business, caller, session, asked), ...unknownSelections(business, caller, asked)];
  if (refusals.length > 0) {
    const unchanged = view(business, caller, session);
    return { ...unchanged, messages: [...refusals, ...(unchanged.messages ?? [])] };
  }
  const before = session.term && view(business, caller, session);
  const kept = caller.release.keepsConsent && !asked.buyer?.consent && session.request.buyer?.consent;
  const request = kept ? { ...asked, buyer: { ...asked.buyer, consent: kept } } : asked;
  Object.assign(session, { request, lines: linesFor(business, request.line_items, session.lines), challenged: false });
  keep(business.sessions, id, session, request);
  if (request.payment) session.instrument = undefined;
  // A buyer who goes back to the cart finds it as the checkout is [cart > Cart-to-Checkout Conversion].
  const cart = business.carts.get(session.cartId ?? '');
  if (cart) cart.lines = session.lines;
  selectTerm(session);
  const after = view(business, caller, session);
  return before ? withTermWarning(after, before, session) : after;
}

export function cancelCheckout(business: Business, caller: Caller, id: string): CheckoutView {
  return cancel(business, findOpen(business, caller, id));
}

function unpaid(checkout: CheckoutView, reason: string): CheckoutView {
  const failure = problem('payment_failed', reason, '$.payment');
  return { ...checkout, status: 'incomplete', messages: [failure, ...(checkout.messages ?? [])] };
}

/** Awaits nothing between finding the session open and closing it, so simultaneous completions make one order. */
export function completeCheckout(
  business: Business,
  caller: Caller,
  id: string,
  { payment: { instruments = [] }, buyer }: RequestBodies['complete_checkout'],
): CheckoutView {
  const session = findOpen(business, caller, id);
  const before = view(business, caller, { ...session, challenged: false });
  if (caller.approval && !session.processing && session.approved !== digestOf(caller.approval, before))
    return changedSinceApproval(before);
  if (before.status !== 'ready_for_complete') return view(business, caller, session, !session.processing);
  // From 2026-08-25 the buyer may have their last word on consent here.
  if (buyer?.consent) session.request.buyer = { ...session.request.buyer, consent: buyer.consent };

  const split = caller.negotiated.has(NEW_CAPABILITY.split) ? splitOf(before, instruments) : undefined;
  if (split?.failures.length) return withFailedSplit(before, split);
  // [overview > Instrument Cardinality]
  if (!split && caller.release.oneInstrument && instruments.length !== 1)
    return unpaid(before, 'Send exactly one payment instrument.');

  const offered = selectedIn(instruments);
  const unproven = unprovenClaims(business.shop, before.context?.eligibility ?? [], before.buyer?.email, offered);
  if (unproven.length > 0) {
    const unchanged = view(business, caller, session);
    return { ...unchanged, messages: [...unproven, ...(unchanged.messages ?? [])] };
  }
  // Only the storefront can show the bank's challenge, so only it can say that the buyer passed.
  const passed = session.challenged && caller.insider === 'storefront' && offered?.id === session.instrument?.id;
  const outcome = passed ? 'approved' : (split?.outcome ?? (offered && authorize(offered)));
  session.shares = split?.shares;
  session.instrument = offered && withoutCredential(offered);
  keep(business.sessions, id, session, [session.request, session.instrument]);
  // A platform that can show the bank's surfaces need not hand the buyer over.
  const authenticates = outcome === 'challenged' && caller.negotiated.has(NEW_CAPABILITY.authentication);
  if (authenticates) askBank(business, session, 'collection');
  session.challenged = outcome === 'challenged' && !authenticates;
  if (outcome === 'approved' || outcome === 'pending' || authenticates)
    accept(business, session, outcome === 'pending');
  const after = view(business, caller, session);
  return outcome && outcome !== 'declined' ? after : unpaid(after, 'The card was declined. Try another.');
}
