import { formatMoney } from '@seamline/protocols/money/currency';
import type { Product } from '@seamline/protocols/ucp/model/catalog';
import type { Order } from '@seamline/protocols/ucp/model/order';
import type { Address, Message } from '@seamline/protocols/ucp/model/primitives';
import type { Cart, Checkout } from '@seamline/protocols/ucp/model/schemas';
import { type Disclosure, disclosuresAt, isDisclosure } from './disclosures.ts';
import { clip, inWords } from './wording.ts';

/** What the shop shows and its tools return. Members keep their UCP names; `display` is an amount for people. */
export interface ProductSummary {
  id: string;
  title: string;
  description: string;
  category?: string;
  disclosures?: Disclosure[];
  /** The lowest price, where the variants' prices differ. */
  from?: string;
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
  line_items: {
    item: { id: string; title: string; price: number };
    quantity: number;
    display: string;
    disclosures?: Disclosure[];
  }[];
  totals: { type: string; label: string; amount: number; display: string }[];
  messages: string[];
  /** Those that are about no single line. */
  disclosures?: Disclosure[];
}

export interface CartSummary extends Basket {
  cart_id?: string;
  /** A code that does not apply stays, since a larger basket, a delivery or a sign-in may make it count. */
  entered_codes?: { text: string; applied: boolean }[];
  /** The visitor has a checkout that follows this cart. */
  checking_out?: boolean;
}

/** What a buyer agrees to beside the basket, in words. */
export type Terms = Partial<Record<'email' | 'ships_to' | 'pickup_at' | 'delivery' | 'pickup' | 'card', string>>;

export interface OrderSummary extends Basket {
  order_id: string;
  checkout_id: string;
  via: 'agent' | 'buyer';
  terms: Terms;
}

const MOST_MESSAGES = 10;

function lineIndexIn(path = ''): number {
  return Number(/^\$\.line_items\[(\d+)]/.exec(path)?.[1]);
}

/** `path` is where the product stands in the answer that has these messages. */
export function productSummary(
  { id, title, description, categories, price_range: { min, max }, variants }: Product,
  path: string,
  mostVariants: number,
  messages: readonly Message[] = [],
): ProductSummary {
  return {
    id,
    title: clip(title),
    description: clip(description.plain ?? description.markdown ?? ''),
    category: categories?.[0]?.value,
    disclosures: disclosuresAt(messages, (subject = path) => subject.startsWith(path)),
    from: min.amount < max.amount ? formatMoney(min.amount, min.currency) : undefined,
    variants: variants.slice(0, mostVariants).map((variant) => ({
      id: variant.id,
      title: clip(variant.title),
      price: variant.price,
      display: formatMoney(variant.price.amount, variant.price.currency),
      available: variant.availability?.available !== false,
    })),
  };
}

export function basket({ currency, line_items, totals, messages = [] }: Cart | Checkout | Order): Basket {
  return {
    currency,
    line_items: line_items.map(({ item: { id, title, price }, quantity }, index) => {
      const count = typeof quantity === 'number' ? quantity : quantity.total;
      return {
        item: { id, title: clip(title), price },
        quantity: count,
        display: formatMoney(price * count, currency),
        disclosures: disclosuresAt(messages, (path) => lineIndexIn(path) === index),
      };
    }),
    totals: totals.map(({ type, amount, display_text }) => ({
      type,
      label: clip(display_text ?? type),
      amount,
      display: formatMoney(amount, currency),
    })),
    messages: messages
      .filter((message) => !isDisclosure(message))
      .slice(0, MOST_MESSAGES)
      .map(inWords),
    disclosures: disclosuresAt(messages, (path) => !line_items[lineIndexIn(path)]),
  };
}

export function cartSummary(cart: Cart | undefined): CartSummary {
  if (!cart) return { currency: '', line_items: [], totals: [], messages: [] };
  const applied = cart.discounts?.applied?.map(({ code }) => code?.toUpperCase()) ?? [];
  const codes = cart.discounts?.codes?.map((text) => ({ text, applied: applied.includes(text.toUpperCase()) }));
  return { cart_id: cart.id, ...basket(cart), entered_codes: codes };
}

function joined(separator: string, ...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

export function addressLine(address: Address = {}, name = joined(' ', address.first_name, address.last_name)): string {
  const { street_address, extended_address, address_locality, address_region, postal_code, address_country } = address;
  const region = joined(' ', address_region, postal_code);
  return joined(', ', name, street_address, extended_address, address_locality, region, address_country);
}

/** Where an order goes, as far as the order itself says. */
export function destinationsOf({ fulfillment }: Order): Terms {
  const [ships_to, pickup_at] = ['shipping', 'pickup'].map((type) => {
    const expectation = fulfillment?.expectations?.find(({ method_type }) => method_type === type);
    return expectation && addressLine(expectation.destination);
  });
  return { ships_to, pickup_at };
}
