import type { Part } from '../a2a/messages.ts';
import { at, isObject, type JsonObject, type JsonPath, listAt, objectAt, stringAt } from '../json.ts';
import { UCP_VERSION } from './names.ts';
import { isOperation, OPERATIONS, type UcpRequest } from './operations.ts';

export const UCP_EXTENSION_URI = `https://ucp.dev/${UCP_VERSION}/specification/reference`;
export const CHECKOUT_KEY = 'a2a.ucp.checkout';
const PAYMENT_KEY = 'a2a.ucp.checkout.payment';
const SIGNALS_KEY = 'a2a.ucp.checkout.signals';

/** The entry of a card's extensions that declares UCP, in any release's spelling. */
export function ucpExtensionIn(card: unknown): { value: unknown; path: JsonPath } | undefined {
  const extensions = listAt(card, 'capabilities', 'extensions');
  const index = extensions.findIndex((extension) =>
    /^https:\/\/ucp\.dev\/(.+\/)?specification\/reference/.test(stringAt(extension, 'uri') ?? ''),
  );
  return index < 0 ? undefined : { value: extensions[index], path: ['capabilities', 'extensions', index] };
}

/**
 * The data parts of a checkout request. The binding fixes only the completion. For the rest, our convention is
 * `{action, id, checkout}`: the operation's name, the checkout's id and the body that REST would carry.
 */
export function requestParts({ operation, id, body }: UcpRequest): { data: JsonObject }[] {
  if (operation !== 'complete_checkout') return [{ data: { action: operation, id, checkout: body } }];
  const { payment, signals, ...rest } = objectAt(body);
  return [{ data: { action: operation, id } }, { data: { [PAYMENT_KEY]: payment, [SIGNALS_KEY]: signals, ...rest } }];
}

export interface BoundRequest extends UcpRequest {
  /** Where the body lies in the message, if it lies in one piece. */
  path?: JsonPath;
}

/** The checkout request that a message states in data parts, if any. */
export function requestIn(message: unknown): BoundRequest | undefined {
  const parts = listAt(message, 'parts');
  const data: JsonObject = Object.assign({}, ...parts.map((part) => objectAt(part, 'data')));
  const { action, id: _id, [PAYMENT_KEY]: payment, [SIGNALS_KEY]: signals, ...rest } = data;
  const id = stringAt(data, 'id');
  if (action === 'complete_checkout' || (action === undefined && payment !== undefined)) {
    // The binding's own example puts one instrument where the schema has `{instruments}`.
    const single = isObject(payment) && 'handler_id' in payment;
    const body = { ...rest, payment: single ? { instruments: [payment] } : payment, signals };
    return { operation: 'complete_checkout', id, body };
  }
  if (!isOperation(action) || OPERATIONS[action].resource !== 'checkout') return undefined;
  const index = parts.findIndex((part) => at(part, 'data', 'checkout') !== undefined);
  const path = index < 0 ? undefined : ['parts', index, 'data', 'checkout'];
  return { operation: action, id, body: data.checkout, path };
}

/** Parts as they may be kept and shown again: without a payment, a mandate or a credential at any depth. */
export function withoutPaymentSecrets(parts: readonly Part[]): Part[] {
  const isSecret = (name: string): boolean => name === 'credential' || name === 'ap2' || name.startsWith(PAYMENT_KEY);
  return JSON.parse(JSON.stringify(parts, (name, value) => (isSecret(name) ? undefined : value)));
}

/** Where the result of `SendMessage` holds the checkout: in a message, a task's status or its newest artifact. */
export function checkoutPathIn(result: unknown): JsonPath | undefined {
  const holders: JsonPath[] = [['message'], []];
  for (const task of [['task'], []]) {
    const artifacts = listAt(result, ...task, 'artifacts').map((_, index) => [...task, 'artifacts', index]);
    holders.push([...task, 'status', 'message'], ...artifacts.reverse());
  }
  for (const holder of holders) {
    const index = listAt(result, ...holder, 'parts').findIndex((part) => at(part, 'data', CHECKOUT_KEY) !== undefined);
    if (index >= 0) return [...holder, 'parts', index, 'data', CHECKOUT_KEY];
  }
  return undefined;
}
