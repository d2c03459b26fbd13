import { EmptyCart } from '../errors.ts';
import { pathTo } from '../route.ts';
import type { CartAction, Outputs } from '../storefront.ts';
import type { CartSummary, OrderSummary } from '../summaries.ts';
import { type Actor, ask, Declined } from './actor.ts';
import { api, NoAnswer } from './api.ts';
import { show, visit } from './navigation.ts';
import { state, update } from './state.ts';

const MAYBE_ADDED = 'The shop did not answer, so the item may have been added. Look at the cart before you try again.';

export async function search(input: { query?: string; cursor?: string }): Promise<Outputs['search']> {
  const found = await api('search', input);
  update({ ...found, next: found.next, query: input.query, cursor: input.cursor });
  return found;
}

export async function openProduct(input: object): Promise<Outputs['product']> {
  const found = await api('product', input);
  show(pathTo('products', found.product.id), found);
  return found;
}

export async function cartAction(name: CartAction, input: object): Promise<CartSummary> {
  const cart = await api(name, input).catch((error: unknown) => {
    // The other changes of a cart come to the same however often they are sent.
    throw name === 'add' && error instanceof NoAnswer ? new NoAnswer(MAYBE_ADDED) : error;
  });
  update({ cart });
  return cart;
}

export async function openCart(input: object): Promise<CartSummary> {
  const cart = await api('cart', input);
  show('/cart', { cart });
  return cart;
}

export async function beginCheckout(input: object, actor: Actor): Promise<CartSummary> {
  const { route } = state;
  const cart = await cartAction('cart', input);
  if (cart.line_items.length === 0) throw new EmptyCart();
  if (route !== state.route && !actor.byAgent) throw new Declined();
  await ask({ title: 'Start checkout?', basket: cart }, actor);
  if (cart.checking_out) await visit('/checkout');
  else show('/checkout', {});
  return cart;
}

export async function openOrder(input: object): Promise<OrderSummary> {
  const order = await api('order', input);
  show(pathTo('orders', order.order_id), { order });
  return order;
}
