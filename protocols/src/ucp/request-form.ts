import { at, type JsonObject, listAt, objectAt, withoutNulls } from '../json.ts';

/** Line items as a request states them: a platform sends no title, price or total. A quantity keeps its unit. */
export function requestLines(lines: readonly unknown[], withIds = false): JsonObject[] {
  return lines.map((line) => ({
    id: withIds ? at(line, 'id') : undefined,
    item: { id: at(line, 'item', 'id'), quantity_unit: at(line, 'item', 'quantity_unit') },
    quantity: at(line, 'quantity'),
  }));
}

/** The instrument to pay with: the selected one, or else the first. */
export function selectedIn<Instrument>(instruments: readonly Instrument[]): Instrument | undefined {
  return instruments.find((one) => at(one, 'selected') === true) ?? instruments[0];
}

/** `all` are the groups of every method of the checkout. */
function requestMethod(method: unknown, optionId?: string, all: readonly unknown[] = []): JsonObject {
  const { groups, ...rest } = objectAt(withoutNulls(method));
  const offers = (group: unknown): boolean => listAt(group, 'options').some((one) => at(one, 'id') === optionId);
  const offered = all.some(offers);
  const choice = (group: unknown): JsonObject => {
    // Each of several groups may have options of its own.
    const anothers = offered && !offers(group);
    const own = at(group, 'selected_option_id');
    return {
      id: at(group, 'id'),
      selected_option_id: anothers ? (own ?? at(group, 'options', 0, 'id')) : (optionId ?? own),
    };
  };
  return { ...rest, groups: Array.isArray(groups) ? groups.map(choice) : undefined };
}

/** The update that leaves a checkout or cart as it is. An update replaces everything, so every change starts here. */
export function unchangedUpdate(shown: unknown): JsonObject {
  // Some businesses write null for what is absent, and a request may not.
  const resource = withoutNulls(shown);
  const methods = listAt(resource, 'fulfillment', 'methods');
  const codes = at(resource, 'discounts', 'codes');
  return {
    line_items: requestLines(listAt(resource, 'line_items'), true),
    buyer: at(resource, 'buyer'),
    context: at(resource, 'context'),
    attribution: at(resource, 'attribution'),
    discounts: codes === undefined ? undefined : { codes },
    fulfillment: methods.length > 0 ? { methods: methods.map((method) => requestMethod(method)) } : undefined,
  };
}

/** The `fulfillment` of an update that ships every line of a checkout to one address. */
export function shipTo(checkout: unknown, address: object): JsonObject {
  const [method] = listAt(checkout, 'fulfillment', 'methods');
  return {
    methods: [
      {
        id: at(method, 'id'),
        type: 'shipping',
        line_item_ids: listAt(checkout, 'line_items').map((line) => at(line, 'id')),
        destinations: [{ id: 'home', ...address }],
        selected_destination_id: 'home',
      },
    ],
  };
}

/** The update that picks a shipping option, and leaves the rest of a checkout as it is. */
export function shippingChoice(checkout: unknown, optionId: string): JsonObject {
  const shown = listAt(checkout, 'fulfillment', 'methods');
  const groups = shown.flatMap((method) => listAt(method, 'groups'));
  const methods = shown.map((method) => requestMethod(method, optionId, groups));
  return { ...unchangedUpdate(checkout), fulfillment: { methods } };
}
