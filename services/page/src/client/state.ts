import type { CheckoutSummary } from '../checkout-summary.ts';
import type { Boot } from '../document.ts';
import { type Route, routeAt } from '../route.ts';
import type { Basket, CartSummary, OrderSummary, ProductSummary, Terms } from '../summaries.ts';

/** What the buyer is asked to approve. */
export interface Question {
  title: string;
  basket: Basket;
  terms?: Terms;
  /** It is the bank that asks. */
  fromBank?: boolean;
  byAgent: boolean;
  answer(approved: boolean): void;
}

/** What belongs to one arrival at a route, and goes with the next. */
export interface View {
  /** A new object for each arrival, so that a late answer can tell that the visitor has moved on. */
  route: Route;
  loading?: boolean;
  /** Why the route has nothing to show. */
  unavailable?: string;
  /** What went wrong with the last thing that the person did. */
  error?: string;
  query?: string;
  /** The cursors of the products shown, and of those that follow. */
  cursor?: string;
  next?: string;
  products?: ProductSummary[];
  product?: ProductSummary;
  checkout?: CheckoutSummary;
  /** By field: what the checkout's form holds and the business does not have yet. */
  edits: Record<string, string>;
  order?: OrderSummary;
  orders?: OrderSummary[];
}

export interface State extends View {
  account?: Boot['account'];
  cart?: CartSummary;
  question?: Question;
  /** Something that the person did is under way. */
  busy?: boolean;
}

export const boot: Boot = JSON.parse(document.getElementById('boot')?.textContent ?? '');
export let state: State = { route: routeAt(location.pathname), edits: {}, account: boot.account };

const listeners: (() => void)[] = [];

export function onChange(listener: () => void): void {
  listeners.push(listener);
  listener();
}

export function update(change: Partial<State>): void {
  state = { ...state, ...change };
  for (const listener of listeners) listener();
}

export function replaceView(view: View & Partial<State>): void {
  const { account, cart, question, busy } = state;
  state = { account, cart, question, busy, ...view };
  update({});
}
