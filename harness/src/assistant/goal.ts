import { at, type JsonObject, listAt, numberAt, stringAt } from '@seamline/protocols/json';

export interface WantedItem {
  id: string;
  title?: string;
  quantity: number;
}

/** What the buyer wants, and all that they are ready to tell a shop or an agent in order to get it. */
export interface Goal {
  items: WantedItem[];
  buyer: JsonObject;
  address: JsonObject;
  /** The id of a delivery option. Without it, the first on offer will do. */
  option?: string;
  /** The instrument to pay with, credential included. */
  instrument?: JsonObject;
  /** The buyer's choice for each purpose. They decline any other, unless the shop will not sell without it. */
  consent?: Record<string, boolean>;
  /** The buyer has agreed to pay the checkout's present total. */
  approved?: boolean;
}

/** The items of a request or a checkout. A title that is not there is kept from `earlier`. */
export function itemsIn(document: unknown, earlier: readonly WantedItem[] = []): WantedItem[] {
  return listAt(document, 'line_items').flatMap((line) => {
    const id = stringAt(line, 'item', 'id');
    const title = stringAt(line, 'item', 'title') ?? earlier.find((one) => one.id === id)?.title;
    return id === undefined ? [] : { id, title, quantity: numberAt(line, 'quantity') ?? 1 };
  });
}

/** The paths of a checkout's errors. Shops write them as JSONPaths, as pointers and as bare names, or leave them out. */
export function errorPaths(checkout: unknown): string[][] {
  return listAt(checkout, 'messages')
    .filter((message) => at(message, 'type') === 'error' && !stringAt(message, 'severity')?.startsWith('requires_'))
    .map((message) =>
      [...(stringAt(message, 'path') ?? '').matchAll(/'([^']*)'|"([^"]*)"|(\w+)/g)].map(
        ([, single, double, bare]) => single ?? double ?? bare ?? '',
      ),
    );
}

export function methodsOf(document: unknown): unknown[] {
  return listAt(document, 'fulfillment', 'methods');
}

export function groupsOf(document: unknown): unknown[] {
  return methodsOf(document).flatMap((method) => listAt(method, 'groups'));
}

/** The delivery options that a request or a checkout has selected. */
export function chosenOptions(document: unknown): string[] {
  return groupsOf(document).flatMap((group) => stringAt(group, 'selected_option_id') || []);
}
