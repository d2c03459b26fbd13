import { type JsonObject, listAt } from '@seamline/protocols/json';
import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { FulfillmentMethod } from '@seamline/protocols/ucp/model/extensions';
import type { Address } from '@seamline/protocols/ucp/model/primitives';
import type { Cart, Checkout } from '@seamline/protocols/ucp/model/schemas';
import { shipTo, unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import type { Details } from './fields.ts';

type Group = NonNullable<FulfillmentMethod['groups']>[number];

/** An update replaces everything, so it states the whole resource as it is, with the changed members laid over it. */
export function replacement(resource: Cart | Checkout, change: object): JsonObject {
  const changed = { ...resource, ...change };
  const instruments = listAt(changed, 'payment', 'instruments');
  return { ...unchangedUpdate(changed), payment: instruments.length > 0 ? { instruments } : undefined };
}

export function methodsOf(checkout: Checkout): FulfillmentMethod[] {
  return checkout.fulfillment?.methods ?? [];
}

export function addressOf(checkout: Checkout): (Address & { id: string }) | undefined {
  const method = methodsOf(checkout).find(({ type }) => type === 'shipping');
  const place = method?.destinations?.find(({ id }) => id === method.selected_destination_id);
  return place && !('name' in place) ? place : undefined;
}

function eachMethod(checkout: Checkout, change: (method: FulfillmentMethod) => object | false): object {
  const methods = methodsOf(checkout).map((method) => ({ ...method, ...change(method) }));
  return { fulfillment: { methods } };
}

function offers(group: Group, option: unknown): boolean {
  return group.options?.some(({ id }) => id === option) ?? false;
}

function addressChange(checkout: Checkout, given: Address): object {
  if (!methodsOf(checkout).some(({ type }) => type === 'shipping')) return { fulfillment: shipTo(checkout, given) };
  const old = addressOf(checkout);
  // The form has no field for the second line, which must not follow the buyer to another street.
  const extended_address = old?.street_address === given.street_address ? old?.extended_address : undefined;
  const address = { id: 'home', ...old, extended_address, ...given };
  return eachMethod(
    checkout,
    ({ type, destinations = [] }) =>
      type === 'shipping' && {
        destinations: [...destinations.filter(({ id }) => id !== address.id), address],
        selected_destination_id: address.id,
      },
  );
}

/** A field that is not given stays as it is, and an empty one is cleared. */
export function detailsChange(checkout: Checkout, details: Details): object {
  const stated: Details = Object.fromEntries(Object.entries(details).map(([name, text]) => [name, text || undefined]));
  if (stated.address_country?.length === 2) stated.address_country = stated.address_country.toUpperCase();
  const { email: _, ...address } = stated;
  const { street_address, address_locality, address_region, postal_code, address_country, ...contact } = stated;
  return { buyer: { ...checkout.buyer, ...contact }, ...(street_address && addressChange(checkout, address)) };
}

export function optionChange(checkout: Checkout, option: string): object {
  return eachMethod(checkout, ({ groups }) => ({
    groups: groups?.map((group) => (offers(group, option) ? { ...group, selected_option_id: option } : group)),
  }));
}

export function storeChange(checkout: Checkout, store: string): object {
  return eachMethod(checkout, ({ type }) => type === 'pickup' && { selected_destination_id: store });
}

export function cardChange(card: Instrument): object {
  return { payment: { instruments: [{ ...card, credential: undefined, selected: true }] } };
}

/** The cart's lines and codes. A line that the checkout already has keeps its id, by which a method names it. */
export function cartChange(checkout: Checkout, cart: Cart): object {
  const ids = new Map(checkout.line_items.map(({ id, item }) => [item.id, id]));
  const line_items = cart.line_items.map((line) => {
    const id = ids.get(line.item.id);
    ids.delete(line.item.id);
    return { ...line, id };
  });
  const line_item_ids = line_items.flatMap(({ id }) => id ?? []);
  return { line_items, discounts: cart.discounts, ...eachMethod(checkout, () => ({ line_item_ids })) };
}

/** What a change has left open and the shop can settle: new lines join a lone method, and the first option is the default. */
export function defaultsChange(checkout: Checkout): object | undefined {
  const methods = methodsOf(checkout);
  const all = checkout.line_items.map(({ id }) => id);
  const leftOut = methods.length === 1 && all.some((id) => methods[0]?.line_item_ids?.includes(id) === false);
  const isOpen = (group: Group): boolean => Boolean(group.options?.length) && !offers(group, group.selected_option_id);
  if (!leftOut && !methods.some(({ groups }) => groups?.some(isOpen))) return undefined;
  return eachMethod(checkout, ({ line_item_ids, groups }) => ({
    line_item_ids: leftOut ? all : line_item_ids,
    groups: groups?.map((group) => (isOpen(group) ? { ...group, selected_option_id: group.options?.[0]?.id } : group)),
  }));
}
