import type { Cart } from '@seamline/protocols/ucp/model/schemas';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { ifGone, ShopError } from './errors.ts';
import { type CartSummary, cartSummary } from './summaries.ts';
import type { Shopping } from './visitor.ts';

const MOST_LINES = 30;
const MOST_CODES = 10;

/** Nothing, too, if the cart has expired or a platform has canceled it. */
export async function cartOf({ visitor: { cartId }, backend }: Shopping): Promise<Cart | undefined> {
  return cartId === undefined ? undefined : backend('get_cart', cartId).catch(ifGone);
}

export function shownCart({ visitor }: Shopping, cart: Cart | undefined): CartSummary {
  return { ...cartSummary(cart), checking_out: visitor.own && true };
}

async function save(shopping: Shopping, cart: Cart | undefined, change: object): Promise<CartSummary> {
  const { visitor, backend } = shopping;
  if (visitor.own && visitor.own.id === visitor.pending?.checkoutId)
    throw new ShopError('This cart is being ordered. Try again in a moment.');
  const saved = await (cart
    ? backend('update_cart', cart.id, { ...unchangedUpdate(cart), id: cart.id, ...change })
    : backend('create_cart', undefined, { line_items: [], ...change }));
  visitor.cartId = saved.id;
  return shownCart(shopping, saved);
}

export async function changeCount(
  shopping: Shopping,
  id: string,
  next: (held: number) => number,
): Promise<CartSummary> {
  const cart = await cartOf(shopping);
  // A platform's cart may hold one item on several lines.
  const counts = new Map<string, number>();
  for (const { item, quantity } of cart?.line_items ?? []) counts.set(item.id, (counts.get(item.id) ?? 0) + quantity);
  counts.set(id, next(counts.get(id) ?? 0));
  const lines = [...counts].filter(([, n]) => n > 0).map(([item, quantity]) => ({ item: { id: item }, quantity }));
  if (lines.length > MOST_LINES) throw new ShopError(`A cart holds at most ${MOST_LINES} different items.`);
  return save(shopping, cart, { line_items: lines });
}

/** Codes are the same in any case [discount > Operations]. */
export async function changeCode(shopping: Shopping, code: string, wanted: boolean): Promise<CartSummary> {
  const cart = await cartOf(shopping);
  const held = cart?.discounts?.codes ?? [];
  const others = held.filter((one) => one.toUpperCase() !== code.toUpperCase());
  if (!wanted) return save(shopping, cart, { discounts: { codes: others } });
  if (others.length >= MOST_CODES) throw new ShopError(`A cart holds at most ${MOST_CODES} codes. Remove one first.`);
  return save(shopping, cart, { discounts: { codes: others.length < held.length ? held : [...held, code] } });
}
