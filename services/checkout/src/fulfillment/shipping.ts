import type { FulfillmentMethod } from '@seamline/protocols/ucp/model/extensions';
import { problem } from '../outcomes.ts';
import { type Shop, taxRateIn } from '../shop.ts';
import { type Leg, type Wish, withOptions } from './leg.ts';

export function shippingLeg(shop: Shop, wish: Wish): Leg {
  const { wanted, lines, path } = wish;
  const destinations = (wanted.destinations ?? []).flatMap((place, index) =>
    'name' in place ? [] : [{ ...place, id: place.id ?? `dest_${index + 1}` }],
  );
  const selectedId = wanted.selected_destination_id ?? (destinations.length === 1 ? destinations[0]?.id : undefined);
  const index = destinations.findIndex(({ id }) => id === selectedId);
  const line_item_ids = lines.map(({ id }) => id);
  const method: FulfillmentMethod = { id: 'shipping', type: 'shipping', line_item_ids, destinations };
  const stuck = (...why: Parameters<typeof problem>): Leg => ({
    method,
    lines,
    parcels: [],
    messages: [problem(...why)],
  });
  const destination = destinations[index];
  if (!destination) return stuck('missing', 'Choose an address.', `${path}.selected_destination_id`);

  const { id, ...address } = destination;
  method.selected_destination_id = id;
  const place = `${path}.destinations[${index}]`;
  const lacking = shop.needs.address.find((member) => !address[member]?.trim());
  if (lacking) return stuck('missing', `The address needs ${lacking}.`, `${place}.${lacking}`);
  const taxRate = taxRateIn(shop, address);
  if (taxRate === undefined) {
    const countries = Object.keys(shop.taxRates).join(', ');
    return stuck('address_undeliverable', `We do not ship to this country, only to ${countries}.`, place);
  }
  return withOptions({ method, lines, address, taxRate, parcels: [], messages: [] }, shop.shipping, wish);
}
