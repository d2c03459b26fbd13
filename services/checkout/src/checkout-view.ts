import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import type { Business } from './business.ts';
import type { Session } from './checkouts.ts';
import { stockProblems } from './lines.ts';
import { problem } from './outcomes.ts';
import { price } from './pricing.ts';
import { deliveryFor } from './shipping.ts';

export type CheckoutView = Omit<Checkout, 'ucp'>;

/** A signed-in buyer need not give their email again. */
function buyerOf({ request, account }: Session): CheckoutView['buyer'] {
  return account?.email ? { email: account.email, ...request.buyer } : request.buyer;
}

function gaps(session: Session): Message[] {
  const { lines } = session;
  const messages = stockProblems(lines);
  if (lines.length === 0) messages.push(problem('missing', 'Add an item.', '$.line_items'));
  const email = buyerOf(session)?.email;
  if (!email) messages.push(problem('missing', "Give the buyer's email address.", '$.buyer.email'));
  else if (!/^[^\s@]+@[^\s@]+$/.test(email)) messages.push(problem('invalid', 'Check the email.', '$.buyer.email'));
  return messages;
}

/** What only the buyer can settle, on the shop's own page. */
function handover(session: Session, needsAddress: boolean): Message[] {
  if (session.challenged) {
    return [problem('requires_3ds', 'Your bank asks you to confirm.', '$.payment', 'requires_buyer_input')];
  }
  return needsAddress ? [problem('missing', 'Enter an address in the shop.', undefined, 'requires_buyer_input')] : [];
}

/** A checkout's present state, worked out from what was last asked for. `ships`: the caller can state an address. */
export function viewOf({ shop, pageUrl }: Business, session: Session, ships: boolean): CheckoutView {
  if (session.final) return session.final;
  const { id, request, lines, instrument } = session;
  const delivery = deliveryFor(shop, lines, request.fulfillment?.methods?.[0]);
  const priced = price(shop, lines, request.discounts?.codes, delivery);
  const fixable = [...gaps(session), ...(ships ? delivery.messages : [])];
  const forBuyer = handover(session, !ships && delivery.messages.length > 0);
  const unescalated = fixable.length > 0 ? 'incomplete' : 'ready_for_complete';
  return {
    id,
    status: forBuyer.length > 0 ? 'requires_escalation' : unescalated,
    ...priced,
    buyer: buyerOf(session),
    context: request.context,
    attribution: request.attribution,
    fulfillment: delivery.method && { methods: [delivery.method] },
    payment: instrument && { instruments: [instrument] },
    messages: [...fixable, ...forBuyer, ...priced.messages],
    links: [
      { type: 'terms_of_service', url: `${pageUrl}/terms` },
      { type: 'privacy_policy', url: `${pageUrl}/terms#privacy` },
    ],
    continue_url: `${pageUrl}/checkout/${id}`,
    expires_at: new Date(session.expiresAt).toISOString(),
  };
}
