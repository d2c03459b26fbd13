import type { Records } from '@seamline/protocols/records';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import { IN_PROGRESS, outcomeAfter, PATIENCE_MS } from '@seamline/protocols/ucp/in-progress';
import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { Cart, Checkout } from '@seamline/protocols/ucp/model/schemas';
import { requestLines, shippingChoice, shipTo, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { type Backend, NotFound, ShopError } from './backend.ts';
import type { Action, Input } from './inputs.ts';
import type { PageOptions } from './options.ts';
import {
  type CartSummary,
  type CheckoutSummary,
  cartSummary,
  checkoutSummary,
  type OrderSummary,
  orderSummary,
  type ProductSummary,
  productSummary,
} from './summaries.ts';

export interface Visitor {
  cartId?: string;
}

export interface Outputs extends Record<Action, object> {
  search: { products: ProductSummary[] };
  product: { product: ProductSummary };
  cart: CartSummary;
  add: CartSummary;
  setQuantity: CartSummary;
  discount: CartSummary;
  checkout: CheckoutSummary;
  deliver: CheckoutSummary;
  ship: CheckoutSummary;
  pay: CheckoutSummary;
  order: OrderSummary;
}

export type Storefront = { [Name in Action]: (visitor: Visitor, input: Input<Name>) => Promise<Outputs[Name]> };

const MOST_PRODUCTS = 12;
const MOST_LINES = 30;

/**
 * Everything that a visitor can do in the shop, by button or by tool. An order that is not in `placedByHand` came
 * through an agent: over A2A, over REST or by a tool of this page.
 */
export function openStorefront(options: PageOptions, backend: Backend, placedByHand: Records<true>): Storefront {
  async function cartOf({ cartId }: Visitor): Promise<Cart | undefined> {
    if (cartId === undefined) return undefined;
    return backend('get_cart', cartId).catch((error: unknown) => {
      // The cart has expired, or a platform has canceled it.
      if (error instanceof NotFound) return undefined;
      throw error;
    });
  }

  async function saveCart(visitor: Visitor, cart: Cart | undefined, change: object): Promise<CartSummary> {
    const saved = await (cart
      ? backend('update_cart', cart.id, { ...unchangedUpdate(cart), id: cart.id, ...change })
      : backend('create_cart', undefined, { line_items: [], ...change }));
    visitor.cartId = saved.id;
    return cartSummary(saved);
  }

  async function count(visitor: Visitor, id: string, next: (held: number) => number): Promise<CartSummary> {
    const cart = await cartOf(visitor);
    // A platform's cart may hold one item on several lines.
    const counts = new Map<string, number>();
    for (const { item, quantity } of cart?.line_items ?? []) counts.set(item.id, (counts.get(item.id) ?? 0) + quantity);
    counts.set(id, next(counts.get(id) ?? 0));
    const lines = [...counts].filter(([, n]) => n > 0).map(([item, quantity]) => ({ item: { id: item }, quantity }));
    if (lines.length > MOST_LINES) throw new ShopError(`A cart holds at most ${MOST_LINES} different items.`);
    return saveCart(visitor, cart, { line_items: lines });
  }

  async function checkoutOf(id: string | undefined): Promise<Checkout> {
    if (id === undefined) throw new ShopError('Enter the delivery details first.');
    return backend('get_checkout', id);
  }

  async function checkoutFromCart(visitor: Visitor): Promise<Checkout> {
    const cart = await cartOf(visitor);
    if (!cart?.line_items.length) throw new ShopError('The cart is empty.');
    // By its lines and not by `cart_id`, which would bring back an earlier checkout of a cart that has since changed.
    return backend('create_checkout', undefined, {
      ...unchangedUpdate(cart),
      line_items: requestLines(cart.line_items),
    });
  }

  async function chooseShipping(checkout: Checkout, option: string): Promise<CheckoutSummary> {
    const offered = checkoutSummary(checkout).shipping_options.map(({ id }) => id);
    if (!offered.includes(option)) throw new ShopError(`option: Expected one of ${offered.join(', ')}`);
    return checkoutSummary(await backend('update_checkout', checkout.id, shippingChoice(checkout, option)));
  }

  function cardNamed(name = Object.keys(options.cards)[0] ?? ''): Instrument {
    const card = Object.hasOwn(options.cards, name) ? options.cards[name] : undefined;
    if (!card) throw new ShopError(`card: Expected one of ${Object.keys(options.cards).join(', ')}`);
    return card;
  }

  return {
    async search(_, { query }) {
      const criteria = query?.trim() ? { query } : { filters: { price: { min: 0 } } };
      const found = await backend('search_catalog', undefined, { ...criteria, pagination: { limit: MOST_PRODUCTS } });
      return { products: found.products.slice(0, MOST_PRODUCTS).map(productSummary) };
    },
    product: async (_, { id }) => ({
      product: productSummary((await backend('get_product', undefined, { id, selected: [] })).product),
    }),
    cart: async (visitor) => cartSummary(await cartOf(visitor)),
    add: (visitor, { item, quantity }) => count(visitor, item, (held) => held + quantity),
    setQuantity: (visitor, { item, quantity }) => count(visitor, item, () => quantity),
    discount: async (visitor, { code }) => saveCart(visitor, await cartOf(visitor), { discounts: { codes: [code] } }),

    async checkout(_, { checkout_id, card }) {
      if (card !== undefined) cardNamed(card);
      return checkoutSummary(await checkoutOf(checkout_id));
    },

    async deliver(visitor, { checkout_id, email, ...address }) {
      const checkout = await (checkout_id ? checkoutOf(checkout_id) : checkoutFromCart(visitor));
      const buyer = { ...checkout.buyer, email, first_name: address.first_name, last_name: address.last_name };
      const update = { ...unchangedUpdate(checkout), buyer, fulfillment: shipTo(checkout, address) };
      const addressed = await backend('update_checkout', checkout.id, update);
      const [first] = checkoutSummary(addressed).shipping_options;
      return first ? chooseShipping(addressed, first.id) : checkoutSummary(addressed);
    },
    ship: async (_, { checkout_id, option }) => chooseShipping(await checkoutOf(checkout_id), option),

    async pay(visitor, { checkout_id, card, approved_total, by_agent }) {
      const reviewed = await checkoutOf(checkout_id);
      const { id, status, payment } = reviewed;
      if (amountIn(reviewed) !== approved_total) {
        throw new ShopError('The total has changed since you approved it. Review it again.');
      }
      // After a bank's challenge the buyer confirms the card that was challenged.
      const challenged = status === 'requires_escalation' ? payment?.instruments?.[0] : undefined;
      const accepted = await backend('complete_checkout', id, {
        payment: { instruments: [challenged ?? cardNamed(card)] },
      });
      const paid = await outcomeAfter(accepted, {
        statusOf: (checkout) => checkout.status,
        read: () => backend('get_checkout', id),
        wait: options.wait,
        longestMs: PATIENCE_MS,
      });
      if (paid.status === IN_PROGRESS) throw new ShopError('The order is still being placed. Do not place it again.');
      if (paid.order) visitor.cartId = undefined;
      if (paid.order && !by_agent) placedByHand.set(paid.order.id, true);
      return checkoutSummary(paid);
    },

    order: async (_, { order_id }) =>
      orderSummary(await backend('get_order', order_id), placedByHand.has(order_id) ? 'buyer' : 'agent'),
  };
}
