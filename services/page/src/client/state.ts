import type { Boot } from '../document.ts';
import type { Basket, CartSummary, CheckoutSummary, OrderSummary, ProductSummary } from '../summaries.ts';

export type RouteName = 'home' | 'products' | 'cart' | 'checkout' | 'orders' | 'terms';

export interface Route {
  name: RouteName;
  id?: string;
}

/** What the buyer is asked to approve. */
export interface Question {
  title: string;
  basket: Basket;
  byAgent: boolean;
  answer(approved: boolean): void;
}

export interface State {
  route: Route;
  account?: Boot['account'];
  query?: string;
  products?: ProductSummary[];
  product?: ProductSummary;
  cart?: CartSummary;
  checkout?: CheckoutSummary;
  order?: OrderSummary;
  question?: Question;
  error?: string;
}

const NAMED_ROUTES: readonly RouteName[] = ['products', 'cart', 'checkout', 'orders', 'terms'];

export function routeAt(pathname: string): Route {
  const [, first, id] = pathname.split('/');
  return { name: NAMED_ROUTES.find((name) => name === first) ?? 'home', id: id && decodeURIComponent(id) };
}

export const boot: Boot = JSON.parse(document.getElementById('boot')?.textContent ?? '');
export const state: State = { route: routeAt(location.pathname), account: boot.account };

const listeners: (() => void)[] = [];

export function onChange(listener: () => void): void {
  listeners.push(listener);
  listener();
}

export function update(change: Partial<State>): void {
  Object.assign(state, change);
  for (const listener of listeners) listener();
}
