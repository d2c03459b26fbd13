import { formatMoney } from '@seamline/protocols/money/currency';
import type { FulfillmentMethod } from '@seamline/protocols/ucp/model/extensions';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import type { CardChoice } from './cards.ts';
import { addressOf, methodsOf } from './changes.ts';
import { ALL_FIELDS, CONTACT_FIELDS, type Details } from './fields.ts';
import { addressLine, type Basket, basket, type Terms } from './summaries.ts';
import { clip, obstacleIn } from './wording.ts';

export interface Choice {
  id: string;
  title: string;
  /** What it costs. */
  display?: string;
  selected: boolean;
}

export interface CheckoutSummary extends Basket {
  checkout_id: string;
  status: Checkout['status'];
  /** What the form is filled with. It has no address where all is picked up. */
  details: Details;
  ships_to?: string;
  shipping_options: Choice[];
  stores: Choice[];
  pickup_options: Choice[];
  cards: Choice[];
  terms: Terms;
  /** The first thing that has to be mended. */
  obstacle?: string;
  /** The bank waits for the buyer to confirm the selected card. */
  bank_asks?: boolean;
  /** It is the visitor's own, and not a platform's. */
  follows_cart?: boolean;
  order_id?: string;
}

function optionsOf(method: FulfillmentMethod | undefined, currency: string): Choice[] {
  const group = method?.groups?.[0];
  return (group?.options ?? []).map(({ id, title, totals }) => ({
    id,
    title: clip(title),
    display: formatMoney(totals.at(-1)?.amount ?? 0, currency),
    selected: id === group?.selected_option_id,
  }));
}

function storesOf(method: FulfillmentMethod | undefined): Choice[] {
  return (method?.destinations ?? []).map((place) => ({
    id: place.id,
    title: 'name' in place ? addressLine(place.address, place.name) : addressLine(place),
    selected: place.id === method?.selected_destination_id,
  }));
}

function chosen(choices: readonly Choice[]): string | undefined {
  const titles = choices.flatMap(({ selected, title }) => (selected ? title : []));
  return titles.join(' and ') || undefined;
}

export function checkoutSummary(checkout: Checkout, { cards, card }: CardChoice): CheckoutSummary {
  const [shipping, pickup] = ['shipping', 'pickup'].map((type) => methodsOf(checkout).find((one) => one.type === type));
  const address = addressOf(checkout);
  const ships_to = address && addressLine(address);
  const known: Details = { ...address, ...checkout.buyer };
  const fields = pickup && !shipping ? CONTACT_FIELDS : ALL_FIELDS;
  const shipping_options = optionsOf(shipping, checkout.currency);
  const pickup_options = optionsOf(pickup, checkout.currency);
  const stores = storesOf(pickup);
  return {
    checkout_id: checkout.id,
    status: checkout.status,
    ...basket(checkout),
    details: Object.fromEntries(fields.map((name) => [name, known[name] ?? ''])),
    ships_to,
    shipping_options,
    stores,
    pickup_options,
    cards: cards.map(({ name, label }) => ({ id: name, title: label, selected: name === card?.name })),
    terms: {
      email: checkout.buyer?.email,
      ships_to,
      pickup_at: chosen(stores),
      delivery: chosen(shipping_options),
      pickup: chosen(pickup_options),
      card: card?.label,
    },
    obstacle: checkout.status === 'incomplete' ? obstacleIn(checkout) : undefined,
    bank_asks: card?.challenged,
    order_id: checkout.order?.id,
  };
}
