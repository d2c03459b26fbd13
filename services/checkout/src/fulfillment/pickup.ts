import type { FulfillmentMethod } from '@seamline/protocols/ucp/model/extensions';
import { problem } from '../outcomes.ts';
import { type Shop, taxRateIn } from '../shop.ts';
import { type Leg, type Wish, withOptions } from './leg.ts';

/** The stores are the business's to list. A platform picks one by its id. */
export function pickupLeg(shop: Shop, wish: Wish): Leg {
  const { wanted, lines, path } = wish;
  const store = shop.stores.find(({ id }) => id === wanted.selected_destination_id);
  const method: FulfillmentMethod = {
    id: 'pickup',
    type: 'pickup',
    line_item_ids: lines.map(({ id }) => id),
    destinations: [...shop.stores],
    selected_destination_id: store?.id,
  };
  if (!store) {
    const code = wanted.selected_destination_id ? 'invalid' : 'missing';
    return {
      method,
      lines,
      parcels: [],
      messages: [problem(code, 'Choose a store.', `${path}.selected_destination_id`)],
    };
  }
  const { address } = store;
  const taxRate = taxRateIn(shop, address);
  return withOptions({ method, lines, address, taxRate, parcels: [], messages: [] }, shop.pickup, wish);
}
