import { formatMoney } from '@seamline/protocols/money/currency';
import type { Product } from '@seamline/protocols/ucp/model/catalog';
import type { Order } from '@seamline/protocols/ucp/model/order';
import type { Cart, Checkout } from '@seamline/protocols/ucp/model/schemas';

/** What the shop shows and its tools return. Members keep their UCP names; `display` is an amount for people. */
export interface ProductSummary {
  id: string;
  title: string;
  description: string;
  category?: string;
  variants: {
    id: string;
    title: string;
    price: { amount: number; currency: string };
    display: string;
    available: boolean;
  }[];
}

export interface Basket {
  currency: string;
  line_items: { item: { id: string; title: string; price: number }; quantity: number; display: string }[];
  totals: { type: string; label: string; amount: number; display: string }[];
  messages: string[];
}

export interface CartSummary extends Basket {
  cart_id?: string;
}

export interface CheckoutSummary extends Basket {
  checkout_id: string;
  status: Checkout['status'];
  shipping_options: { id: string; title: string; display: string; selected: boolean }[];
  ships_to?: string;
  order_id?: string;
}

export interface OrderSummary extends Basket {
  order_id: string;
  checkout_id: string;
  via: 'agent' | 'buyer';
}

const LONGEST_TEXT = 240;
const MOST_VARIANTS = 12;

function clip(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

export function productSummary({ id, title, description, categories, variants }: Product): ProductSummary {
  return {
    id,
    title: clip(title),
    description: clip(description.plain ?? description.markdown ?? ''),
    category: categories?.[0]?.value,
    variants: variants.slice(0, MOST_VARIANTS).map((variant) => ({
      id: variant.id,
      title: clip(variant.title),
      price: variant.price,
      display: formatMoney(variant.price.amount, variant.price.currency),
      available: variant.availability?.available !== false,
    })),
  };
}

function basket({ currency, line_items, totals, messages = [] }: Cart | Checkout | Order): Basket {
  return {
    currency,
    line_items: line_items.map(({ item: { id, title, price }, quantity }) => {
      const count = typeof quantity === 'number' ? quantity : quantity.total;
      return {
        item: { id, title: clip(title), price },
        quantity: count,
        display: formatMoney(price * count, currency),
      };
    }),
    totals: totals.map(({ type, amount, display_text }) => ({
      type,
      label: clip(display_text ?? type),
      amount,
      display: formatMoney(amount, currency),
    })),
    messages: messages.slice(0, 10).map(({ content }) => clip(content)),
  };
}

export function cartSummary(cart: Cart | undefined): CartSummary {
  return cart ? { cart_id: cart.id, ...basket(cart) } : { currency: '', line_items: [], totals: [], messages: [] };
}

export function checkoutSummary(checkout: Checkout): CheckoutSummary {
  const method = checkout.fulfillment?.methods?.[0];
  const group = method?.groups?.[0];
  const place = method?.destinations?.find(({ id }) => id === method.selected_destination_id);
  const address = place && !('name' in place) ? place : undefined;
  return {
    checkout_id: checkout.id,
    status: checkout.status,
    ...basket(checkout),
    shipping_options: (group?.options ?? []).map(({ id, title, totals }) => ({
      id,
      title: clip(title),
      display: formatMoney(totals.at(-1)?.amount ?? 0, checkout.currency),
      selected: id === group?.selected_option_id,
    })),
    ships_to: address && clip([address.street_address, address.address_locality, address.address_country].join(', ')),
    order_id: checkout.order?.id,
  };
}

export function orderSummary(order: Order, via: OrderSummary['via']): OrderSummary {
  return { order_id: order.id, checkout_id: order.checkout_id, via, ...basket(order) };
}
