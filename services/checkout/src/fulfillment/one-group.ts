import { listAt } from '@seamline/protocols/json';
import type { FulfillmentMethod } from '@seamline/protocols/ucp/model/extensions';
import type { CheckoutView } from '../checkout-view.ts';
import { sum } from '../discounts.ts';
import { EVERY_PARCEL } from './leg.ts';

type Group = NonNullable<FulfillmentMethod['groups']>[number];
type Option = NonNullable<Group['options']>[number];

function merged(method: FulfillmentMethod): FulfillmentMethod {
  const [first, ...others] = method.groups ?? [];
  if (!first || others.length === 0) return method;
  const groups = [first, ...others];
  const priced = (option: Omit<Option, 'totals'>, idIn: (group: Group) => unknown): Option => {
    const fees = groups.map((group) => group.options?.find(({ id }) => id === idIn(group))?.totals[0]?.amount ?? 0);
    return { ...option, totals: [{ type: 'total', amount: sum(fees) }] };
  };
  const options = (first.options ?? []).map((option) => priced(option, () => option.id));
  const chosen = new Set(groups.map((group) => group.selected_option_id));
  const settled = !chosen.has(undefined);
  if (settled && chosen.size > 1)
    options.push(priced({ id: 'mixed', title: 'As chosen for each parcel' }, (group) => group.selected_option_id));
  const selected_option_id = settled ? (chosen.size > 1 ? 'mixed' : first.selected_option_id) : undefined;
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
