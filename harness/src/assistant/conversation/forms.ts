import { isObject, listAt, sortedJson } from '@seamline/protocols/json';
import { requestParts } from '@seamline/protocols/ucp/a2a-binding';
import type { UcpRequest } from '@seamline/protocols/ucp/operations';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { itemsIn } from '../goal.ts';

/** One way to put a request to an agent. UCP fixes none but for a completion [checkout-a2a > Checkout Functionality]. */
export interface Form {
  name: 'config' | 'data' | 'flat' | 'example' | 'text' | 'text alone';
  /** The parts of each message that it takes. */
  messages: object[][];
}

function takesData(card: unknown): boolean {
  const modes = [
    ...listAt(card, 'defaultInputModes'),
    ...listAt(card, 'skills').flatMap((skill) => listAt(skill, 'inputModes')),
  ];
  return modes.length === 0 || modes.some((mode) => /json|data|\*\/\*/.test(String(mode)));
}

/** The body beside the action: whole, and then, for an agent that takes only changes, without what stays the same. */
function flatForms({ operation: action, id, body }: UcpRequest, checkout: unknown): Form[] {
  if (!isObject(body) || action === 'complete_checkout') return [];
  const before = unchangedUpdate(checkout);
  const changes = Object.entries(body).filter(([name, value]) => sortedJson(value) !== sortedJson(before[name]));
  const bodies = action === 'update_checkout' ? [body, Object.fromEntries(changes)] : [body];
  return bodies.map((members) => ({ name: 'flat', messages: [[{ data: { ...members, action, id } }]] }));
}

/** What the assistant knows of the agent. */
interface Known {
  card: unknown;
  /** The checkout that it last showed. */
  checkout: unknown;
  /** The form in which it last understood a request. */
  understood?: Form['name'];
}

/**
 * The forms to try, in order: our own data part, the body beside the action, the data part that the binding gives as an
 * example, and a sentence.
 */
export function formsFor(
  asked: UcpRequest,
  sentence: string | undefined,
  { card, checkout, understood }: Known,
): Form[] {
  const data: Form = { name: 'data', messages: [requestParts(asked)] };
  if (sentence === undefined) return [data];
  const text = { text: sentence };
  const additions = itemsIn(asked.body).map(({ id, quantity }) => [
    { data: { action: 'add_to_checkout', product_id: id, quantity } },
  ]);
  const example: Form[] =
    asked.operation === 'create_checkout' && additions.length > 0 ? [{ name: 'example', messages: additions }] : [];
  const flat = flatForms(asked, checkout);
  const inWords: Form[] =
    asked.operation === 'complete_checkout'
      ? [
          { name: 'text', messages: [[text, ...requestParts(asked).slice(1)]] },
          { name: 'text alone', messages: [[text]] },
        ]
      : [{ name: 'text', messages: [[text]] }];
  if (!takesData(card) || understood?.startsWith('text')) return inWords;
  // An agent that has taken a data part refuses the next for what it says, and not for its form.
  if (understood === 'data' || (understood && asked.operation === 'complete_checkout')) return [data];
  if (understood === 'flat') return flat.length > 0 ? flat : [data];
  return [data, ...flat, ...example, ...inWords];
}
