import type { Order } from '@seamline/protocols/ucp/model/order';
import { type Business, type Caller, mayOpen } from './business.ts';
import type { CheckoutView } from './checkout-view.ts';
import type { Session } from './checkouts.ts';
import type { Account } from './identity.ts';
import { notFound } from './outcomes.ts';
import { deliveryFor } from './shipping.ts';

export interface StoredOrder {
  owner: string;
  account?: Account;
  order: Omit<Order, 'ucp'>;
}

/** Takes the goods out of stock and records the order. */
export function placeOrder(business: Business, session: Session, checkout: CheckoutView): CheckoutView['order'] {
  for (const { item, quantity } of session.lines) item.stock -= quantity;
  const id = business.newId('ord');
  const confirmation = { id, permalink_url: `${business.pageUrl}/orders/${id}` };
  const { address = {}, option } = deliveryFor(business.shop, session.lines, session.request.fulfillment?.methods?.[0]);
  const parcel = {
    id: 'parcel',
    line_items: session.lines.map((line) => ({ id: line.id, quantity: line.quantity })),
    method_type: 'shipping' as const,
    destination: address,
    description: option?.description,
  };
  business.orders.set(id, {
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
      fulfillment: { expectations: [parcel], events: [] },
      totals: checkout.totals,
      attribution: checkout.attribution,
    },
  });
  return confirmation;
}

export function getOrder(business: Business, caller: Caller, id: string): StoredOrder['order'] {
  const stored = business.orders.get(id);
  return stored && mayOpen(caller, stored) ? stored.order : notFound('order', id);
}
