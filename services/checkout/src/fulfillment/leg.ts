import { stringAt } from '@seamline/protocols/json';
import type { FulfillmentMethod, FulfillmentOption, WantedMethod } from '@seamline/protocols/ucp/model/extensions';
import type { Address, Message } from '@seamline/protocols/ucp/model/primitives';
import { type Line, subtotalOf } from '../lines.ts';
import { problem } from '../outcomes.ts';
import type { ShopService } from '../shop.ts';

/** One method of a request, with the lines that it is to carry. */
export interface Wish {
  wanted: WantedMethod;
  lines: readonly Line[];
  /** Where the method stands in the checkout. */
  path: string;
  /** Goods from different places may form a group each. */
  splits: boolean;
}

/** The lines that travel together, as one group. */
interface Parcel {
  id: string;
  lines: readonly Line[];
  option?: FulfillmentOption;
}

/** A method, taken as far as the request goes: to a destination, to the options, to the chosen one. */
export interface Leg {
  method: FulfillmentMethod;
  lines: readonly Line[];
  address?: Address;
  taxRate?: number;
  parcels: Parcel[];
  /** What is still needed. */
  messages: Message[];
}

/** The id of the one group that stands for several parcels. A choice for it holds for each. */
export const EVERY_PARCEL = 'parcels';
/** Joins the ids of the options chosen for each parcel, where they differ, into the id of that group's choice. */
export const AND = '+';

/** The lines by the id of their group. Only goods that are shipped can come from several places. */
function packed({ method, lines }: Leg, splits: boolean): [string, readonly Line[]][] {
  if (method.type !== 'shipping') return [['collection', lines]];
  const idOf = ({ item: { product } }: Line): string => (product.origin ? `parcel-${product.origin}` : 'parcel');
  const ids = [...new Set(lines.map(idOf))];
  return splits && ids.length > 1
    ? ids.map((id) => [id, lines.filter((line) => idOf(line) === id)])
    : [['parcel', lines]];
}

/** Offers the services for each parcel, once the destination is settled. What ships free goes by the whole method. */
export function withOptions(leg: Leg, services: readonly ShopService[], wish: Wish): Leg {
  const { method, lines } = leg;
  const options = services.map(({ price, freeFrom, ...service }): FulfillmentOption => {
    const free = freeFrom !== undefined && subtotalOf(lines) >= freeFrom;
    return { ...service, totals: [{ type: 'total', amount: free ? 0 : price }] };
  });
  const packing = packed(leg, wish.splits);
  const asked = wish.wanted.groups ?? [];
  const messages: Message[] = [];
  const parcels = packing.map(([id, own], index): Parcel => {
    const named = asked.find((group) => [id, EVERY_PARCEL].includes(stringAt(group, 'id') ?? ''));
    const unnamed = packing.length === 1 || stringAt(asked[index], 'id') === undefined ? asked[index] : undefined;
    const stated = (named ?? unnamed)?.selected_option_id;
    const each = stringAt(named, 'id') === EVERY_PARCEL ? stated?.split(AND) : undefined;
    const chosen = each?.length === packing.length ? each[index] : stated;
    const option = options.find((one) => one.id === chosen);
    const path = `${wish.path}.groups[${index}].selected_option_id`;
    if (!option) messages.push(problem(chosen ? 'invalid' : 'missing', `Choose a ${method.type} option.`, path));
    return { id, lines: own, option };
  });
  const groups = parcels.map(({ id, lines: own, option }) => ({
    id,
    line_item_ids: own.map((line) => line.id),
    options,
    selected_option_id: option?.id,
  }));
  return { ...leg, method: { ...method, groups }, parcels, messages };
}
