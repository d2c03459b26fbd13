import { sum } from '@seamline/protocols/ucp/amounts';
import type { LineItem } from '@seamline/protocols/ucp/model/checkout';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { Cart, CartRequest } from '@seamline/protocols/ucp/model/schemas';
import type { Total } from '@seamline/protocols/ucp/model/totals';
import { type Entitlements, reductionsFor } from './discounts.ts';
import type { Account } from './identity.ts';
import { type Line, subtotalOf } from './lines.ts';
import { disclosures } from './outcomes.ts';
import type { Shop } from './shop.ts';

export interface Charges {
  /** Absent until an option is chosen. */
  shipping?: number;
  /** Nothing is shipped, so that charge is for the pickup. */
  allPickedUp?: boolean;
  /** Absent until the address is known. */
  taxRate?: number;
}

export type Priced = Pick<Cart, 'currency' | 'line_items' | 'totals' | 'discounts'> & { messages: Message[] };

const LABELS = {
  subtotal: 'Subtotal',
  items_discount: 'Item discounts',
  discount: 'Discount',
  fulfillment: 'Shipping',
  tax: 'Tax',
};

/** The entries that have an amount, and their total. A discount of zero is not valid, so it is left out. */
function totalsOf(amounts: Partial<Record<keyof typeof LABELS, number>>, labels = LABELS): Total[] {
  const entries = Object.entries(labels).flatMap(([type, display_text]) => {
    const amount: number | undefined = Reflect.get(amounts, type);
    return amount === undefined || (amount === 0 && type.endsWith('discount')) ? [] : [{ type, display_text, amount }];
  });
  return [...entries, { type: 'total', display_text: 'Total', amount: sum(entries.map(({ amount }) => amount)) }];
}

export function entitlementsOf({ request, account }: { request: CartRequest; account?: Account }): Entitlements {
  return { codes: request.discounts?.codes, claims: request.context?.eligibility, signedIn: account !== undefined };
}

/** Prices a basket. Tax is due on the goods after their discounts, and not on shipping. */
export function price(shop: Shop, lines: readonly Line[], entitled: Entitlements, charges: Charges = {}): Priced {
  const { applied, offLines, offOrder, offShipping, messages } = reductionsFor(shop, entitled, lines, charges.shipping);
  const subtotal = subtotalOf(lines);
  const taxable = subtotal - sum(offLines) - offOrder;
  return {
    currency: shop.currency,
    line_items: lines.map(
      ({ id, item, quantity }, index): LineItem => ({
        id,
        item: { id: item.id, title: item.title, price: item.price },
        quantity,
        totals: totalsOf({ subtotal: item.price * quantity, items_discount: -(offLines[index] ?? 0) }),
      }),
    ),
    totals: totalsOf(
      {
        subtotal,
        items_discount: -sum(offLines),
        discount: -(offOrder + offShipping),
        fulfillment: charges.shipping,
        tax: charges.taxRate === undefined ? undefined : Math.round(taxable * (charges.taxRate / 10_000)),
      },
      charges.allPickedUp ? { ...LABELS, fulfillment: 'Pickup' } : LABELS,
    ),
    discounts: entitled.codes || applied.length > 0 ? { codes: entitled.codes, applied } : undefined,
    messages: [
      ...messages,
      ...disclosures(
        lines.map(({ item }) => item.product),
        (index) => `$.line_items[${index}]`,
      ),
    ],
  };
}
