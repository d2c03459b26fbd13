import type { FulfillmentMethod, FulfillmentOption, WantedMethod } from '@seamline/protocols/ucp/model/extensions';
import type { Address, Message } from '@seamline/protocols/ucp/model/primitives';
import { type Line, subtotalOf } from '../lines.ts';
import { problem } from '../outcomes.ts';
import { priceIn, type Shop, type ShopService } from '../shop.ts';

/** One method of a request, with the lines that it is to carry. */
export interface Wish {
  wanted: WantedMethod;
  lines: readonly Line[];
  /** Where the method stands in the checkout. */
  path: string;
}

/** A method, taken as far as the request goes: to a destination, to the options, to the chosen one. */
export interface Leg {
  method: FulfillmentMethod;
  lines: readonly Line[];
  address?: Address;
  taxRate?: number;
  option?: FulfillmentOption;
  /** What is still needed. */
  messages: Message[];
}

/** Offers the services once the destination is settled. All lines of a method form one group. */
export function withOptions(shop: Shop, leg: Leg, services: readonly ShopService[], { wanted, path }: Wish): Leg {
  const { method, lines } = leg;
  const options = services.map(({ cents, freeFromCents, ...service }): FulfillmentOption => {
    const free = freeFromCents !== undefined && subtotalOf(lines) >= priceIn(shop, freeFromCents);
    return { ...service, totals: [{ type: 'total', amount: free ? 0 : priceIn(shop, cents) }] };
  });
  const chosen = wanted.groups?.[0]?.selected_option_id;
  const option = options.find(({ id }) => id === chosen);
  const id = method.type === 'shipping' ? 'parcel' : 'collection';
  const group = { id, line_item_ids: method.line_item_ids, options, selected_option_id: option?.id };
  const content = `Choose a ${method.type} option.`;
  const choose = problem(chosen ? 'invalid' : 'missing', content, `${path}.groups[0].selected_option_id`);
  return { ...leg, method: { ...method, groups: [group] }, option, messages: option ? [] : [choose] };
}
