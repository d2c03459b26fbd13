import { amountIn, sum } from '@seamline/protocols/ucp/amounts';
import type { WantedMethod } from '@seamline/protocols/ucp/model/extensions';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { Checkout } from '@seamline/protocols/ucp/model/schemas';
import { type Line, subtotalOf } from '../lines.ts';
import { problem } from '../outcomes.ts';
import type { Charges } from '../pricing.ts';
import type { Shop } from '../shop.ts';
import type { Leg } from './leg.ts';
import { pickupLeg } from './pickup.ts';
import { shippingLeg } from './shipping.ts';

export const FULFILLMENT_CONFIG = {
  allows_multi_destination: { shipping: false, pickup: false },
  allows_method_combinations: [['shipping', 'pickup']],
};

export interface Delivery extends Charges {
  legs: Leg[];
  fulfillment: Checkout['fulfillment'];
  /** What is still needed before the order can leave. */
  messages: Message[];
}

/** An update may name a method by its id alone, and our ids are the types. */
function isPickup(method: WantedMethod): boolean {
  return (method.type ?? ('id' in method ? method.id : undefined)) === 'pickup';
}

/** From 2026-08-25 on, a request may name any type. */
function isOffered({ type = 'shipping' }: WantedMethod): boolean {
  return type === 'shipping' || type === 'pickup';
}

/** Each line goes with the first method that names it. A method that stands alone takes them all. */
function legsFor(shop: Shop, lines: readonly Line[], methods: readonly WantedMethod[], splits: boolean): Leg[] {
  const left = new Set(lines);
  return methods.map((wanted, index) => {
    const named = new Set(wanted.line_item_ids);
    const own = lines.filter((line) => (methods.length === 1 || named.has(line.id)) && left.delete(line));
    const wish = { wanted, lines: own, path: `$.fulfillment.methods[${index}]`, splits };
    return isPickup(wanted) ? pickupLeg(shop, wish) : shippingLeg(shop, wish);
  });
}

/** Goods are taxed where they arrive, so a split basket pays each rate on its share. */
function taxRateOf(legs: readonly Leg[]): number | undefined {
  if (legs.length < 2) return legs[0]?.taxRate;
  const weighted = sum(legs.map(({ taxRate = Number.NaN, lines }) => taxRate * subtotalOf(lines)));
  const rate = weighted / subtotalOf(legs.flatMap(({ lines }) => lines));
  return Number.isNaN(rate) ? undefined : rate;
}

export function deliveryFor(
  shop: Shop,
  lines: readonly Line[],
  methods: readonly WantedMethod[] = [],
  splits = false,
): Delivery {
  const possible =
    methods.every(isOffered) && (methods.length < 2 || (methods.length === 2 && methods.filter(isPickup).length === 1));
  const legs = possible ? legsFor(shop, lines, methods, splits) : [];
  const messages = legs.flatMap((leg) => leg.messages);
  if (!possible) {
    messages.push(problem('invalid', 'An order goes to one address, one store, or one of each.', '$.fulfillment'));
  } else if (legs.length === 0) {
    messages.push(problem('missing', 'Say where to ship, or where to pick up.', '$.fulfillment'));
  } else if (sum(legs.map((leg) => leg.lines.length)) < lines.length) {
    messages.push(problem('missing', 'Give every line item to a method.', '$.fulfillment.methods'));
  }

  const line_item_ids = lines.filter(({ item }) => item.stock > 0).map(({ id }) => id);
  const stores = shop.stores.map(({ name }) => name).join(' or ');
  const available_methods = [
    { type: 'shipping' as const, description: 'These items can be shipped to your address today.' },
    { type: 'pickup' as const, description: `These items can be picked up today at ${stores}.` },
  ].map((method) => ({ ...method, line_item_ids, fulfillable_on: 'now' }));
  const fees = legs.flatMap(({ parcels }) => parcels).flatMap(({ option }) => amountIn(option) ?? []);
  return {
    legs,
    fulfillment: {
      methods: legs.length > 0 ? legs.map(({ method }) => method) : undefined,
      available_methods: line_item_ids.length > 0 ? available_methods : undefined,
    },
    shipping: fees.length > 0 ? sum(fees) : undefined,
    allPickedUp: legs.every(({ method }) => method.type === 'pickup'),
    taxRate: taxRateOf(legs),
    messages,
  };
}
