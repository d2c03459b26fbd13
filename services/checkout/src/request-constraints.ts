import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { CheckoutRequest } from '@seamline/protocols/ucp/model/schemas';
import { AUGUST_25 } from '@seamline/protocols/ucp/releases/2026-08-25/index';
import type { Business, Caller } from './business.ts';
import type { CheckoutView } from './checkout-view.ts';
import type { Session } from './checkouts.ts';
import { problem } from './outcomes.ts';

const USUAL_QUANTITIES = [1, 2, 3];

/** By item, the quantities that the next update may give its lines: up to three, or what one has already. */
function allowedIn({ extras }: Business, { release }: Caller, { lines }: Session): Map<string, Set<number>> {
  const allowed = new Map<string, Set<number>>();
  if (!extras?.includes('request-constraints') || release.version < AUGUST_25.version) return allowed;
  for (const { item, quantity } of lines)
    allowed.set(item.id, (allowed.get(item.id) ?? new Set(USUAL_QUANTITIES)).add(quantity));
  return allowed;
}

/** An open checkout with each line's constraint, which follows its item through a reordering [overview > Request Constraints]. */
export function withConstraints(
  checkout: CheckoutView,
  business: Business,
  caller: Caller,
  session: Session,
): CheckoutView {
  const allowed = allowedIn(business, caller, session);
  if (allowed.size === 0 || session.final || session.processing) return checkout;
  const line_items = checkout.line_items.map((line) => {
    const path = `$.line_items[?@.item.id == ${JSON.stringify(line.item.id)}]`;
    const properties = { quantity: { enum: [...(allowed.get(line.item.id) ?? [])] } };
    return { ...line, ucp: { request_constraints: { path, properties } } };
  });
  return { ...checkout, line_items };
}

/** An error for each line of an update that breaks its constraint. */
export function constraintBreaches(
  business: Business,
  caller: Caller,
  session: Session,
  asked: CheckoutRequest,
): Message[] {
  const allowed = allowedIn(business, caller, session);
  return asked.line_items.flatMap(({ item: { id }, quantity }) => {
    const quantities = allowed.get(id);
    const path = `$.line_items[${session.lines.findIndex(({ item }) => item.id === id)}].quantity`;
    return quantities?.has(quantity) === false
      ? problem('quantity_not_allowed', `The quantity of ${id} can be ${[...quantities].join(', ')}.`, path)
      : [];
  });
}
