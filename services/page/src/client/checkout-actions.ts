import type { CheckoutSummary } from '../checkout-summary.ts';
import { ShopError } from '../errors.ts';
import { ALL_FIELDS, type Details, isField } from '../fields.ts';
import type { Payment } from '../payment.ts';
import { pathTo } from '../route.ts';
import type { CheckoutAction } from '../storefront.ts';
import type { OrderSummary } from '../summaries.ts';
import { type Actor, ask, Declined } from './actor.ts';
import { api, NoAnswer } from './api.ts';
import { fill, show } from './navigation.ts';
import { state, update } from './state.ts';

const UNKNOWN =
  'The shop did not answer, so the order may have been placed. Look under Orders, or try again: it is never charged twice.';

export async function checkoutAction(name: CheckoutAction, input: object): Promise<CheckoutSummary> {
  const { route } = state;
  const checkout = await api(name, { checkout_id: route.id, ...input });
  fill(route, { checkout });
  return checkout;
}

export function edit(fields: Record<string, string>): void {
  update({ edits: { ...state.edits, ...fields } });
}

/** What was typed while these were on their way is still unsaved. */
export function dropEdits(sent: Record<string, unknown>): void {
  update({ edits: Object.fromEntries(Object.entries(state.edits).filter(([name, text]) => sent[name] !== text)) });
}

/** What the form shows: the checkout's details under the edits. */
export function formDetails(): Details {
  const saved: Details = state.checkout?.details ?? Object.fromEntries(ALL_FIELDS.map((name) => [name, '']));
  return { ...saved, ...Object.fromEntries(Object.entries(state.edits).filter(([name]) => name in saved)) };
}

export function hasUnsavedDetails(): boolean {
  return Object.keys(state.edits).some(isField);
}

export async function saveDetails(details: Details): Promise<CheckoutSummary> {
  const checkout = await checkoutAction('street_address' in details ? 'deliver' : 'contact', details);
  dropEdits(details);
  return checkout;
}

/** One approval has one key, so it is safe to send again, and then leads to the order if there is one. */
async function pay(approved: object): Promise<Payment> {
  const ifLost =
    (then: () => Promise<Payment>) =>
    (error: unknown): Promise<Payment> =>
      error instanceof NoAnswer ? then() : Promise.reject(error);
  const send = (): Promise<Payment> => api('pay', approved);
  return send()
    .catch(ifLost(send))
    .catch(ifLost(() => Promise.reject(new ShopError(UNKNOWN))));
}

export async function placeOrder(input: object, actor: Actor): Promise<OrderSummary> {
  const { route } = state;
  if (hasUnsavedDetails()) await saveDetails(formDetails());
  const review = await api('review', { checkout_id: route.id, card: state.edits.card, ...input });
  const { checkout } = review;
  if (route !== state.route) throw new Declined();
  fill(route, { checkout });
  if ('obstacle' in review) throw new ShopError(review.obstacle);

  const { checkout_id, terms, cards, bank_asks: fromBank } = checkout;
  await ask(
    { title: fromBank ? 'Your bank asks you to confirm' : 'Place this order?', basket: checkout, terms, fromBank },
    actor,
  );
  const card = cards.find(({ selected }) => selected)?.id;
  const paid = await pay({ checkout_id, card, approval: review.approval, by_agent: actor.byAgent });
  if ('order' in paid) {
    const { order } = paid;
    show(pathTo('orders', order.order_id), { order, ...(checkout.follows_cart && { cart: undefined }) });
    return order;
  }
  fill(route, { checkout: paid.checkout });
  const bankNowAsks = paid.checkout.bank_asks && !fromBank;
  // One call of a tool puts one question to the buyer.
  if (bankNowAsks && !actor.byAgent) return placeOrder({ card }, actor);
  throw new ShopError(bankNowAsks ? `${paid.obstacle} Call place_order again to ask the buyer.` : paid.obstacle);
}
