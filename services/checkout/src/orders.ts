import { keep } from '@seamline/protocols/records';
import type { Order } from '@seamline/protocols/ucp/model/order';
import { type Business, type Caller, mayOpen } from './business.ts';
import type { CheckoutView } from './checkout-view.ts';
import type { Session } from './checkouts.ts';
import { deliveryFor } from './fulfillment/delivery.ts';
import type { Account } from './identity.ts';
import { notFound } from './outcomes.ts';
import { acceptedTermOf } from './payment/terms.ts';
import { announce } from './webhooks.ts';

export interface StoredOrder {
  owner: string;
  account?: Account;
  order: Omit<Order, 'ucp'>;
}

/** Records the order, with an expectation for each parcel. */
export function placeOrder(business: Business, session: Session, checkout: CheckoutView): CheckoutView['order'] {
  const id = business.newId('ord');
  const confirmation = { id, permalink_url: `${business.pageUrl}/orders/${id}` };
  const { legs } = deliveryFor(business.shop, session.lines, session.request.fulfillment?.methods, session.splits);
  const expectations = legs.flatMap(({ method, address = {}, parcels }) =>
    parcels
      .filter(({ lines }) => lines.length > 0)
      .map(({ id: parcel, lines, option }) => ({
        id: parcels.length > 1 ? parcel : method.id,
        line_items: lines.map((line) => ({ id: line.id, quantity: line.quantity })),
        method_type: method.type,
        destination: address,
        description: option?.description,
        fulfillable_on: 'now',
      })),
  );
  const stored: StoredOrder = {
    owner: session.owner,
    account: session.account,
    order: {
      ...confirmation,
      checkout_id: checkout.id,
      currency: checkout.currency,
      line_items: checkout.line_items.map(({ quantity, ...line }) => ({
        ...line,
        quantity: { original: quantity, total: quantity, fulfilled: 0 },
        status: 'processing',
      })),
      fulfillment: { expectations, events: [] },
      totals: checkout.totals,
      attribution: checkout.attribution,
      ...acceptedTermOf(checkout),
    },
  };
  keep(business.orders, id, stored, stored.order);
  announce(business, stored);
  return confirmation;
}

export function getOrder(business: Business, caller: Caller, id: string): StoredOrder['order'] {
  const stored = business.orders.get(id);
  return stored && mayOpen(caller, stored) ? stored.order : notFound('order', id);
}
