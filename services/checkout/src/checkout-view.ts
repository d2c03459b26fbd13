import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import type { Business } from './business.ts';
import type { Session } from './checkouts.ts';
import { deliveryFor } from './fulfillment/delivery.ts';
import { lineProblems } from './lines.ts';
import { problem } from './outcomes.ts';
import { type Term, withTerms } from './payment/terms.ts';
import { entitlementsOf, price } from './pricing.ts';
import type { Shop } from './shop.ts';

export type CheckoutView = Omit<Checkout, 'ucp'> & {
  actions?: Record<string, object[]>;
  policies?: object[];
  payment?: { terms?: Term[]; selected_term_id?: string };
};

/** What the caller can do for the buyer: state where goods go, and show them the shop's own page. */
export interface Viewer {
  ships: boolean;
  onPage: boolean;
}

/** In an answer an amount means that it was charged, so the one that a request has stated goes too. */
export function withoutCredential(instrument: Instrument): Instrument & { amount?: number } {
  return { ...instrument, credential: undefined, amount: undefined };
}

/** A signed-in buyer need not give their email again. */
function buyerOf({ request, account }: Session): CheckoutView['buyer'] {
  return account?.email ? { email: account.email, ...request.buyer } : request.buyer;
}

function gaps({ needs }: Shop, session: Session): Message[] {
  const messages = lineProblems(session);
  if (session.lines.length === 0) messages.push(problem('missing', 'Add an item.', '$.line_items'));
  const email = buyerOf(session)?.email;
  if (!email && needs.email) messages.push(problem('missing', "Give the buyer's email address.", '$.buyer.email'));
  else if (email && !/^[^\s@]+@[^\s@]+$/.test(email))
    messages.push(problem('invalid', 'Check the email.', '$.buyer.email'));
  return messages;
}

/** What only the buyer can settle, on the shop's own page. */
function handover({ challenged, lines }: Session, needsAddress: boolean, { onPage }: Viewer): Message[] {
  const terms = lines.flatMap(({ item: { terms: content } }, index): Message | never[] => {
    if (!content) return [];
    const path = `$.line_items[${index}]`;
    return onPage
      ? { type: 'warning', code: 'final_sale', content, path }
      : problem('final_sale', content, path, 'requires_buyer_review');
  });
  if (challenged) {
    const challenge = problem('requires_3ds', 'Your bank asks you to confirm.', '$.payment', 'requires_buyer_input');
    return onPage ? [challenge, ...terms] : [challenge];
  }
  return needsAddress
    ? [problem('missing', 'Enter an address in the shop.', undefined, 'requires_buyer_input'), ...terms]
    : terms;
}

/** A checkout's present state, worked out from what was last asked for. */
export function viewOf({ shop, pageUrl }: Business, session: Session, viewer: Viewer): CheckoutView {
  const settled = session.final ?? session.processing?.view;
  if (settled) return settled;
  const { id, request, lines, instrument } = session;
  const delivery = deliveryFor(shop, lines, request.fulfillment?.methods, session.splits);
  const priced = price(shop, lines, entitlementsOf(session), delivery);
  const fixable = [
    ...(session.failure ? [session.failure] : []),
    ...gaps(shop, session),
    ...(viewer.ships ? delivery.messages : []),
  ];
  const forBuyer = handover(session, !viewer.ships && delivery.messages.length > 0, viewer);
  const unescalated = fixable.length > 0 ? 'incomplete' : 'ready_for_complete';
  const instruments = instrument ? [instrument] : request.payment?.instruments?.map(withoutCredential);
  const checkout: CheckoutView = {
    id,
    status: forBuyer.some(({ type }) => type === 'error') ? 'requires_escalation' : unescalated,
    ...priced,
    buyer: buyerOf(session),
    context: request.context,
    attribution: request.attribution,
    fulfillment: delivery.fulfillment,
    payment: instruments && { instruments },
    messages: [...fixable, ...forBuyer, ...priced.messages],
    links: [
      { type: 'terms_of_service', url: `${pageUrl}/terms` },
      { type: 'privacy_policy', url: `${pageUrl}/terms#privacy` },
    ],
    continue_url: `${pageUrl}/checkout/${id}`,
    expires_at: new Date(session.expiresAt).toISOString(),
  };
  return withTerms(checkout, session);
}
