import type { FulfillmentMethod, FulfillmentOption, WantedMethod } from '@seamline/protocols/ucp/model/extensions';
import type { Address, Message } from '@seamline/protocols/ucp/model/primitives';
import { type Line, subtotalOf } from './lines.ts';
import { problem } from './outcomes.ts';
import type { Charges } from './pricing.ts';
import { priceIn, type Shop } from './shop.ts';

export interface Delivery extends Charges {
  method?: FulfillmentMethod;
  address?: Address;
  option?: FulfillmentOption;
  /** What is still needed before the order can ship. */
  messages: Message[];
}

const METHOD = '$.fulfillment.methods[0]';

function optionsFor(shop: Shop, lines: readonly Line[]): FulfillmentOption[] {
  return shop.shipping.map(({ id, title, description, cents, freeFromCents }) => {
    const free = freeFromCents !== undefined && subtotalOf(lines) >= priceIn(shop, freeFromCents);
    return { id, title, description, totals: [{ type: 'total', amount: free ? 0 : priceIn(shop, cents) }] };
  });
}

/** Takes a request as far as it goes: from a method to an address, to the options, to the chosen one. */
export function deliveryFor(shop: Shop, lines: readonly Line[], wanted: WantedMethod | undefined): Delivery {
  if (!wanted) return { messages: [problem('missing', 'Say where to ship.', '$.fulfillment')] };
  if (wanted.type === 'pickup') return { messages: [problem('invalid', 'We only ship.', `${METHOD}.type`)] };

  const destinations = (wanted.destinations ?? []).flatMap((place, index) =>
    'name' in place ? [] : [{ ...place, id: place.id ?? `dest_${index + 1}` }],
  );
  const selectedId = wanted.selected_destination_id ?? (destinations.length === 1 ? destinations[0]?.id : undefined);
  const index = destinations.findIndex(({ id }) => id === selectedId);
  const line_item_ids = lines.map(({ id }) => id);
  const method: FulfillmentMethod = { id: 'shipping', type: 'shipping', line_item_ids, destinations };
  const destination = destinations[index];
  if (!destination) {
    return { method, messages: [problem('missing', 'Choose an address.', `${METHOD}.selected_destination_id`)] };
  }

  const { id, ...address } = destination;
  method.selected_destination_id = id;
  const place = `${METHOD}.destinations[${index}]`;
  const lacking = (['street_address', 'address_country'] as const).find((member) => !address[member]?.trim());
  if (lacking)
    return { method, messages: [problem('missing', `The address needs ${lacking}.`, `${place}.${lacking}`)] };
  const taxRate = shop.taxRates[address.address_country?.toUpperCase() ?? ''];
  if (taxRate === undefined) {
    const content = `We ship to ${Object.keys(shop.taxRates).join(', ')}.`;
    return { method, messages: [problem('address_undeliverable', content, place)] };
  }

  const options = optionsFor(shop, lines);
  const option = options.find((one) => one.id === wanted.groups?.[0]?.selected_option_id);
  method.groups = [{ id: 'parcel', line_item_ids, options, selected_option_id: option?.id }];
  const choose = problem('missing', 'Choose a shipping option.', `${METHOD}.groups[0].selected_option_id`);
  return { method, address, option, taxRate, shipping: option?.totals[0]?.amount, messages: option ? [] : [choose] };
}
