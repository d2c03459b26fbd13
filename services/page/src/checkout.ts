import type { HttpHeaders } from '@seamline/protocols/http';
import { IN_PROGRESS } from '@seamline/protocols/ucp/in-progress';
import type { Cart, Checkout } from '@seamline/protocols/ucp/model/schemas';
import { requestLines, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { cardsFor } from './cards.ts';
import { cartOf } from './cart.ts';
import { cartChange, defaultsChange, replacement } from './changes.ts';
import { type CheckoutSummary, checkoutSummary } from './checkout-summary.ts';
import { EmptyCart, NotFound, ShopError } from './errors.ts';
import type { Shopping } from './visitor.ts';
import { CLOSED } from './wording.ts';

const MOST_ORDERS = 20;

/** Every checkout that may have closed passes here, so an order empties the cart whenever the shop learns of it. */
export function noted({ visitor, receipts }: Shopping, checkout: Checkout): Checkout {
  const { id, status, order } = checkout;
  const isOwn = visitor.own?.id === id;
  const receipt = visitor.pending?.checkoutId === id ? visitor.pending.receipt : undefined;
  if (status === IN_PROGRESS) return checkout;
  if (receipt) visitor.pending = undefined;
  if (isOwn && CLOSED[status]) visitor.own = undefined;
  if (!order) return checkout;
  if (receipt) receipts.set(order.id, receipt);
  if (isOwn) visitor.cartId = undefined;
  if (isOwn || receipt) visitor.orderIds = [order.id, ...visitor.orderIds].slice(0, MOST_ORDERS);
  return checkout;
}

export async function read(shopping: Shopping, id: string, headers?: HttpHeaders): Promise<Checkout> {
  const { visitor, backend } = shopping;
  try {
    return noted(shopping, await backend('get_checkout', id, undefined, headers));
  } catch (error) {
    if (error instanceof NotFound && visitor.own?.id === id) visitor.own = undefined;
    if (error instanceof NotFound && visitor.pending?.checkoutId === id) visitor.pending = undefined;
    throw error;
  }
}

export async function save({ backend }: Shopping, checkout: Checkout, change: object): Promise<Checkout> {
  const closed = CLOSED[checkout.status];
  if (closed) throw new ShopError(closed);
  const saved = await backend('update_checkout', checkout.id, replacement(checkout, change));
  const defaults = defaultsChange(saved);
  return defaults ? backend('update_checkout', saved.id, replacement(saved, defaults)) : saved;
}

async function filledCart(shopping: Shopping): Promise<Cart> {
  const cart = await cartOf(shopping);
  if (!cart?.line_items.length) throw new EmptyCart();
  return cart;
}

/** All that a checkout takes from the cart, and whose prices those are. */
function stateOf({ accountId }: Shopping, cart: Cart): string {
  return JSON.stringify([requestLines(cart.line_items), cart.discounts?.codes, accountId]);
}

/** A checkout as it is now, by default the visitor's own. That one first takes on what has changed in the cart. */
export async function checkoutOf(
  shopping: Shopping,
  id = shopping.visitor.own?.id,
  headers?: HttpHeaders,
): Promise<Checkout> {
  if (id === undefined) throw new ShopError('Enter the delivery details first.');
  const checkout = await read(shopping, id, headers);
  const { own } = shopping.visitor;
  if (own?.id !== id || CLOSED[checkout.status]) return checkout;
  const cart = await filledCart(shopping);
  if (own.followed === stateOf(shopping, cart)) return checkout;
  const followed = await save(shopping, checkout, cartChange(checkout, cart));
  own.followed = stateOf(shopping, cart);
  return followed;
}

/** The same, but a visitor who has no checkout of their own gets one. */
export async function checkoutToFill(shopping: Shopping, id: string | undefined): Promise<Checkout> {
  if (id !== undefined || shopping.visitor.own) return checkoutOf(shopping, id);
  const cart = await filledCart(shopping);
  // By its lines and not by `cart_id`, which a platform that was handed the cart may have used for a checkout of its own.
  const request = { ...unchangedUpdate(cart), line_items: requestLines(cart.line_items) };
  const checkout = await shopping.backend('create_checkout', undefined, request);
  shopping.visitor.own = { id: checkout.id, followed: stateOf(shopping, cart) };
  return checkout;
}

export function shown({ visitor, options }: Shopping, checkout: Checkout, card?: string): CheckoutSummary {
  const summary = checkoutSummary(checkout, cardsFor(checkout, options.cards, card));
  return { ...summary, follows_cart: visitor.own?.id === checkout.id };
}
