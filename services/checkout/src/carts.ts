import { keep } from '@seamline/protocols/records';
import type { Cart, CartRequest } from '@seamline/protocols/ucp/model/schemas';
import { type Business, type Caller, mayOpen } from './business.ts';
import type { Account } from './identity.ts';
import { type Line, lineProblems, linesFor } from './lines.ts';
import { notFound } from './outcomes.ts';
import { entitlementsOf, price } from './pricing.ts';

export interface StoredCart {
  id: string;
  owner: string;
  account?: Account;
  /** The storefront's carts are there to be handed to an assistant, so their id alone opens them. */
  transferable: boolean;
  request: CartRequest;
  lines: Line[];
  expiresAt: number;
  checkoutId?: string;
}

const LIFETIME_MS = 7 * 86_400_000;

type CartView = Omit<Cart, 'ucp'>;

/** A guest's cart has a member's prices for a buyer who has signed in since. */
function view({ shop, pageUrl }: Business, caller: Caller, cart: StoredCart): CartView {
  const { id, request, lines, expiresAt } = cart;
  const { buyer, context, attribution } = request;
  const priced = price(shop, lines, entitlementsOf({ request, account: cart.account ?? caller.account }));
  return {
    id,
    ...priced,
    buyer,
    context,
    attribution,
    messages: [...lineProblems(cart), ...priced.messages],
    continue_url: `${pageUrl}/cart/${id}`,
    expires_at: new Date(expiresAt).toISOString(),
  };
}

export function findCart(business: Business, caller: Caller, id: string): StoredCart {
  const cart = business.carts.get(id);
  const open = cart && business.clock() < cart.expiresAt;
  return open && (cart.transferable || mayOpen(caller, cart)) ? cart : notFound('cart', id);
}

export function createCart(business: Business, caller: Caller, request: CartRequest): CartView {
  const lines = linesFor(business, request.line_items);
  const transferable = caller.insider === 'storefront';
  const cart = {
    id: business.newId('cart'),
    owner: caller.profileUrl,
    account: caller.account,
    transferable,
    request,
    lines,
    expiresAt: business.clock() + LIFETIME_MS,
  };
  keep(business.carts, cart.id, cart, request);
  return view(business, caller, cart);
}

export function getCart(business: Business, caller: Caller, id: string): CartView {
  return view(business, caller, findCart(business, caller, id));
}

export function updateCart(business: Business, caller: Caller, id: string, request: CartRequest): CartView {
  const cart = findCart(business, caller, id);
  Object.assign(cart, { request, lines: linesFor(business, request.line_items, cart.lines) });
  keep(business.carts, id, cart, request);
  return view(business, caller, cart);
}

export function cancelCart(business: Business, caller: Caller, id: string): CartView {
  const last = getCart(business, caller, id);
  business.carts.delete(id);
  return last;
}
