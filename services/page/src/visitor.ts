import type { Records } from '@seamline/protocols/records';
import type { Backend } from './backend.ts';
import type { PageOptions } from './options.ts';
import type { OrderSummary, Terms } from './summaries.ts';

/** What the shop knows of an order that it placed, and the business does not. */
export interface Receipt {
  via: OrderSummary['via'];
  terms: Terms;
  /** Of the approval that placed it. */
  key: string;
}

/** What the shop remembers of a visitor: ids. The carts, checkouts and orders themselves are at the business. */
export interface Visitor {
  cartId?: string;
  /** Their one open checkout, and the state of the cart that it last took on. */
  own?: { id: string; followed: string };
  /** A completion whose outcome has not been seen. */
  pending?: { checkoutId: string; receipt: Receipt };
  /** The newest first. */
  orderIds: string[];
}

/** What an action of the shop works with. */
export interface Shopping {
  visitor: Visitor;
  /** Of whoever is signed in. */
  accountId?: string;
  backend: Backend;
  options: PageOptions;
  /** By order. One that has none came through an agent, over A2A or REST. */
  receipts: Records<Receipt>;
}
