import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import { cardsFor } from './cards.ts';
import { cartOf, changeCode, changeCount, shownCart } from './cart.ts';
import { cardChange, detailsChange, optionChange, storeChange } from './changes.ts';
import { checkoutOf, checkoutToFill, read, save, shown } from './checkout.ts';
import type { CheckoutSummary } from './checkout-summary.ts';
import { ifGone, NotFound, ShopError } from './errors.ts';
import type { Action, Input } from './inputs.ts';
import { type Payment, pay, type Review, review } from './payment.ts';
import {
  basket,
  type CartSummary,
  destinationsOf,
  type OrderSummary,
  type ProductSummary,
  productSummary,
} from './summaries.ts';
import type { Shopping } from './visitor.ts';

export type CartAction = 'cart' | 'add' | 'setQuantity' | 'discount' | 'removeCode';
export type CheckoutAction = 'checkout' | 'contact' | 'deliver' | 'ship' | 'chooseStore' | 'chooseCard';

export interface Outputs extends Record<CartAction, CartSummary>, Record<CheckoutAction, CheckoutSummary> {
  search: { products: ProductSummary[]; next?: string };
  product: { product: ProductSummary };
  review: Review;
  pay: Payment;
  order: OrderSummary;
  orders: { orders: OrderSummary[] };
}

const MOST_PRODUCTS = 12;
const MOST_VARIANTS = { inSearch: 12, ofProduct: 250 };

async function change(
  shopping: Shopping,
  id: string | undefined,
  changeOf: (checkout: Checkout) => object,
): Promise<CheckoutSummary> {
  const checkout = await checkoutOf(shopping, id);
  return shown(shopping, await save(shopping, checkout, changeOf(checkout)));
}

async function fill(shopping: Shopping, { checkout_id, ...details }: Input<'contact'>): Promise<CheckoutSummary> {
  const checkout = await checkoutToFill(shopping, checkout_id);
  return shown(shopping, await save(shopping, checkout, detailsChange(checkout, details)));
}

async function orderOf({ backend, receipts }: Shopping, id: string): Promise<OrderSummary> {
  const order = await backend('get_order', id);
  const { via = 'agent', terms = destinationsOf(order) } = receipts.get(id) ?? {};
  return { order_id: order.id, checkout_id: order.checkout_id, via, ...basket(order), terms };
}

/** Everything that a visitor can do in the shop, by button or by tool. */
const ACTIONS: { [Name in Action]: (shopping: Shopping, input: Input<Name>) => Promise<Outputs[Name]> } = {
  async search({ backend }, { query, cursor }) {
    const criteria = query?.trim() ? { query } : { filters: { price: { min: 0 } } };
    const found = await backend('search_catalog', undefined, {
      ...criteria,
      pagination: { limit: MOST_PRODUCTS, cursor },
    });
    const products = found.products.slice(0, MOST_PRODUCTS);
    return {
      products: products.map((one, index) =>
        productSummary(one, `$.products[${index}]`, MOST_VARIANTS.inSearch, found.messages),
      ),
      next: found.pagination?.has_next_page ? found.pagination.cursor : undefined,
    };
  },
  async product({ backend }, { id }) {
    const found = await backend('get_product', undefined, { id, selected: [] }).catch((error: unknown) => {
      throw error instanceof NotFound ? new ShopError(error.message, 'We do not sell this product.') : error;
    });
    return { product: productSummary(found.product, '$.product', MOST_VARIANTS.ofProduct, found.messages) };
  },

  cart: async (shopping) => shownCart(shopping, await cartOf(shopping)),
  add: (shopping, { item, quantity }) => changeCount(shopping, item, (held) => held + quantity),
  setQuantity: (shopping, { item, quantity }) => changeCount(shopping, item, () => quantity),
  discount: (shopping, { code }) => changeCode(shopping, code, true),
  removeCode: (shopping, { code }) => changeCode(shopping, code, false),

  checkout: async (shopping, { checkout_id, card }) => shown(shopping, await checkoutOf(shopping, checkout_id), card),
  contact: fill,
  deliver: fill,
  ship: (shopping, { checkout_id, option }) =>
    change(shopping, checkout_id, (checkout) => {
      const { shipping_options, pickup_options } = shown(shopping, checkout);
      const offered = [...shipping_options, ...pickup_options].map(({ id }) => id);
      if (offered.includes(option)) return optionChange(checkout, option);
      throw new ShopError(`option: Expected one of ${offered.join(', ')}`, 'This option is no longer offered.');
    }),
  chooseStore: (shopping, { checkout_id, store }) =>
    change(shopping, checkout_id, (checkout) => storeChange(checkout, store)),
  chooseCard: (shopping, { checkout_id, card: name }) =>
    change(shopping, checkout_id, (checkout) => {
      const { card } = cardsFor(checkout, shopping.options.cards, name);
      return card ? cardChange(card.instrument) : {};
    }),
  review,
  pay,

  order: (shopping, { order_id }) => orderOf(shopping, order_id),
  async orders(shopping) {
    const orders = await Promise.all(shopping.visitor.orderIds.map((id) => orderOf(shopping, id).catch(ifGone)));
    return { orders: orders.filter((order) => order !== undefined) };
  },
};

export async function perform<Name extends Action>(
  shopping: Shopping,
  name: Name,
  input: Input<Name>,
): Promise<Outputs[Name]> {
  const { pending } = shopping.visitor;
  // A payment whose answer was lost may have emptied the cart. If this read fails, the next action tries again.
  if (pending) await read(shopping, pending.checkoutId).catch(() => undefined);
  return ACTIONS[name](shopping, input);
}

/** Leaves nothing for the next person at this browser, not even a checkout to go back to. */
export async function forget({ visitor, backend }: Shopping): Promise<void> {
  const { own, pending } = visitor;
  Object.assign(visitor, { cartId: undefined, own: undefined, pending: undefined, orderIds: [] });
  // A checkout that cannot be canceled expires.
  if (own && own.id !== pending?.checkoutId) await backend('cancel_checkout', own.id).catch(() => undefined);
}
