import { at, listAt, sortedJson, stringAt } from '@seamline/protocols/json';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { chosenOptions, type Goal, groupsOf, itemsIn, type WantedItem } from '../goal.ts';

/** The parts of a goal that a sentence can state, and an agent can ask about. */
export type Topic = 'items' | 'name' | 'email' | 'phone' | 'address' | 'option' | 'code' | 'payment';

const ADDRESS_LINES = [
  ['street_address'],
  ['extended_address'],
  ['address_locality'],
  ['address_region', 'postal_code'],
  ['address_country'],
];

function joined(source: unknown, members: readonly string[]): string {
  return members.flatMap((member) => stringAt(source, member) ?? []).join(' ');
}

/** The delivery options of a checkout, and the one that the buyer wants. */
export function optionsOf(checkout: unknown, { option }: Goal): { wanted?: string[]; others: string[][] } {
  const names = groupsOf(checkout)
    .flatMap((group) => listAt(group, 'options'))
    .map((one) => [stringAt(one, 'title') ?? [], stringAt(one, 'id') ?? []].flat());
  const wanted = option === undefined ? names[0] : (names.find((one) => one.includes(option)) ?? [option]);
  return { wanted, others: names.filter((one) => one.at(-1) !== wanted?.at(-1)) };
}

function itemWords({ id, title, quantity }: WantedItem): string {
  return `${quantity} of ${title && title !== id ? `${title} (${id})` : id}`;
}

/** One part of the goal as a sentence. A credential is never put into words. */
export function sentenceOn(topic: Topic, goal: Goal, checkout: unknown): string {
  const { items, buyer, address } = goal;
  const own = (what: string, value: string): string => (value ? `My ${what} is ${value}.` : `I give no ${what}.`);
  switch (topic) {
    case 'items':
      return `I want ${items.map(itemWords).join(' and ')}.`;
    case 'name':
      return own('name', joined(buyer, ['first_name', 'last_name']));
    case 'email':
      return own('email address', joined(buyer, ['email']));
    case 'phone':
      return own('phone number', joined(buyer, ['phone_number']));
    case 'address':
      return `Ship to ${ADDRESS_LINES.flatMap((line) => joined(address, line) || []).join(', ')}.`;
    case 'option':
      return `I choose the delivery option ${optionsOf(checkout, goal).wanted?.[0] ?? 'Standard'}.`;
    case 'code':
      return own('discount code', listAt(checkout, 'discounts', 'codes').join(', '));
    case 'payment':
      return `I will pay by ${stringAt(goal.instrument, 'type') ?? 'card'}.`;
  }
}

/** What a create or an update would change, in words. */
function changesIn(body: unknown, known: Goal, checkout: unknown): string[] {
  const before = unchangedUpdate(checkout);
  const differs = (read: (document: unknown) => unknown): boolean =>
    read(body) !== undefined && sortedJson(read(body)) !== sortedJson(read(before));
  const destination = (document: unknown): unknown => at(document, 'fulfillment', 'methods', 0, 'destinations', 0);
  const choice = (document: unknown): string | undefined => chosenOptions(document)[0];
  const buyer = (member: string) => (document: unknown) => at(document, 'buyer', member);
  const changed: Record<Topic, boolean> = {
    items: differs((document) => itemsIn(document).map(({ id, quantity }) => [id, quantity])),
    name: differs(buyer('first_name')) || differs(buyer('last_name')),
    email: differs(buyer('email')),
    phone: differs(buyer('phone_number')),
    address: differs(destination),
    option: differs(choice),
    code: differs((document) => at(document, 'discounts', 'codes')),
    payment: listAt(body, 'payment', 'instruments').length > 0,
  };
  const goal: Goal = {
    ...known,
    items: itemsIn(body, known.items),
    buyer: Object(at(body, 'buyer')),
    address: Object(destination(body)),
    option: choice(body),
  };
  const after = { ...Object(checkout), discounts: at(body, 'discounts') };
  const topics = Object.keys(changed).filter((topic): topic is Topic => at(changed, topic) === true);
  return topics.map((topic) => sentenceOn(topic, goal, after));
}

/** A request as a person would put it. `checkout` is what the agent last showed. */
export function sentenceFor({ operation, body }: UcpRequest, goal: Goal, checkout: unknown): string {
  if (operation === 'complete_checkout') return 'Place the order.';
  if (operation === 'cancel_checkout') return 'Cancel my checkout.';
  const changes = changesIn(body, goal, operation === 'create_checkout' ? undefined : checkout);
  return body === undefined || changes.length === 0 ? 'Show my checkout.' : changes.join(' ');
}
