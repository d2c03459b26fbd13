import { listAt } from '@seamline/protocols/json';
import { amountIn, sum } from '@seamline/protocols/ucp/amounts';
import type { FulfillmentMethod } from '@seamline/protocols/ucp/model/extensions';
import type { CheckoutView } from '../checkout-view.ts';
import { AND, EVERY_PARCEL } from './leg.ts';

type Group = NonNullable<FulfillmentMethod['groups']>[number];
type Option = NonNullable<Group['options']>[number];

function merged(method: FulfillmentMethod): FulfillmentMethod {
  const [first, ...others] = method.groups ?? [];
  if (!first || others.length === 0) return method;
  const groups = [first, ...others];
  const priced = (option: Omit<Option, 'totals'>, idIn: (group: Group) => unknown): Option => {
    const fees = groups.map((group) => amountIn(group.options?.find(({ id }) => id === idIn(group))) ?? 0);
    return { ...option, totals: [{ type: 'total', amount: sum(fees) }] };
  };
  const options = (first.options ?? []).map((option) => priced(option, () => option.id));
  const chosen = groups.flatMap((group) => group.selected_option_id ?? []);
  const settled = chosen.length === groups.length;
  const differ = new Set(chosen).size > 1;
  const id = differ ? chosen.join(AND) : chosen[0];
  if (settled && differ && id)
    options.push(priced({ id, title: 'As chosen for each parcel' }, (group) => group.selected_option_id));
  const selected_option_id = settled ? id : undefined;
  return {
    ...method,
    groups: [{ id: EVERY_PARCEL, line_item_ids: method.line_item_ids, options, selected_option_id }],
  };
}

/** A checkout for a platform that takes one group for each method, such as the shop's page when the buyer is handed over. */
export function inOneGroup(checkout: CheckoutView): CheckoutView {
  const { fulfillment, messages } = checkout;
  if (!fulfillment?.methods?.some((method) => listAt(method, 'groups').length > 1)) return checkout;
  const moved = messages?.map((message) => ({ ...message, path: message.path?.replace(/groups\[\d+\]/, 'groups[0]') }));
  return {
    ...checkout,
    fulfillment: { ...fulfillment, methods: fulfillment.methods.map(merged) },
    messages: moved && [...new Map(moved.map((message) => [JSON.stringify(message), message])).values()],
  };
}
