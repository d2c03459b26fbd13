import { amountIn } from '@seamline/protocols/ucp/amounts';
import type { Action } from '../inputs.ts';
import type { Outputs } from '../storefront.ts';
import type { Basket, CartSummary, CheckoutSummary, OrderSummary } from '../summaries.ts';
import { type Route, routeAt, type State, state, update } from './state.ts';

/** Who set an action off. Buttons and tools call the same actions, and differ only in this. */
export interface Actor {
  byAgent: boolean;
  signal?: AbortSignal;
}

async function api<Name extends Action>(name: Name, input: object): Promise<Outputs[Name]> {
  const response = await fetch(`/api/${name}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(input),
  });
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  if (body.signed_in?.id !== state.account?.id) update({ account: body.signed_in });
  return body;
}

function show(path: string, change: Partial<State> = {}): void {
  if (path !== location.pathname) history.pushState(null, '', path);
  update({ route: routeAt(path), error: undefined, ...change });
}

/** Resolves once the buyer approves in the dialog, and throws if they decline or the caller gives up. */
async function approval(title: string, basket: Basket, { byAgent, signal }: Actor): Promise<void> {
  signal?.throwIfAborted();
  if (state.question) throw new Error('The buyer is already being asked. Wait for that answer.');
  const approved = await new Promise<boolean>((answer) => {
    signal?.addEventListener('abort', () => answer(false));
    update({ question: { title, basket, byAgent, answer } });
  });
  update({ question: undefined });
  if (!approved) throw new Error('The buyer declined. Nothing was changed.');
}

export async function search(input: { query?: string }): Promise<Outputs['search']> {
  const found = await api('search', input);
  update({ ...found, query: input.query });
  return found;
}

export async function openProduct(input: object): Promise<Outputs['product']> {
  const found = await api('product', input);
  show(`/products/${encodeURIComponent(found.product.id)}`, found);
  return found;
}

export async function cartAction(
  name: 'cart' | 'add' | 'setQuantity' | 'discount',
  input: object,
): Promise<CartSummary> {
  const cart = await api(name, input);
  update({ cart, error: undefined });
  return cart;
}

export async function openCart(input: object): Promise<CartSummary> {
  const cart = await api('cart', input);
  show('/cart', { cart });
  return cart;
}

export async function beginCheckout(input: object, actor: Actor): Promise<CartSummary> {
  const cart = await cartAction('cart', input);
  if (cart.line_items.length === 0) throw new Error('The cart is empty. Add an item first.');
  await approval('Start checkout?', cart, actor);
  show('/checkout', { checkout: undefined });
  return cart;
}

export async function checkoutAction(name: 'checkout' | 'ship', input: object): Promise<CheckoutSummary> {
  const checkout = await api(name, { checkout_id: state.route.id, ...input });
  update({ checkout });
  return checkout;
}

export async function setDelivery(input: object): Promise<CheckoutSummary> {
  const checkout = await api('deliver', { checkout_id: state.route.id, ...input });
  const path = `/checkout/${encodeURIComponent(checkout.checkout_id)}`;
  history.replaceState(null, '', path);
  show(path, { checkout });
  return checkout;
}

export async function openOrder(input: object): Promise<OrderSummary> {
  const order = await api('order', input);
  show(`/orders/${encodeURIComponent(order.order_id)}`, { order });
  return order;
}

export async function placeOrder(input: object, actor: Actor): Promise<OrderSummary> {
  const reviewed = await checkoutAction('checkout', input);
  const { checkout_id, status, messages } = reviewed;
  if (status !== 'ready_for_complete' && status !== 'requires_escalation') {
    throw new Error(messages[0] ?? `This checkout is ${status}.`);
  }
  await approval('Place this order?', reviewed, actor);
  const approved_total = amountIn(reviewed);
  const checkout = await api('pay', { ...input, checkout_id, approved_total, by_agent: actor.byAgent });
  if (!checkout.order_id) {
    update({ checkout });
    throw new Error(checkout.messages[0] ?? 'The order was not placed.');
  }
  // The order exists from here on, so the answer must not depend on a further request that could fail.
  const { currency, line_items, order_id } = checkout;
  const via = actor.byAgent ? 'agent' : 'buyer';
  const order: OrderSummary = {
    order_id,
    checkout_id,
    via,
    currency,
    line_items,
    totals: checkout.totals,
    messages: [],
  };
  show(`/orders/${encodeURIComponent(order_id)}`, { order, cart: undefined, checkout: undefined });
  return order;
}

/** Runs an action for a person, and shows on the page what went wrong. */
export function byHand(action: (actor: Actor) => Promise<unknown>): void {
  action({ byAgent: false }).catch((error: Error) => update({ error: error.message }));
}

function load({ name, id }: Route): Promise<unknown> | undefined {
  if (name === 'home') return search({});
  if (name === 'products') return api('product', { id }).then(update);
  if (name === 'orders') return api('order', { order_id: id }).then((order) => update({ order }));
  return name === 'checkout' && id ? checkoutAction('checkout', {}) : undefined;
}

/** Shows a path, or the one in the address bar, and fetches what it needs. */
export function visit(path = location.pathname): void {
  state.question?.answer(false);
  show(path, { product: undefined, order: undefined, checkout: undefined });
  byHand(() => Promise.all([load(state.route), api('cart', {}).then((cart) => update({ cart }))]));
}
