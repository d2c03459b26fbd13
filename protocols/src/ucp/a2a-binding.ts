import type { Part } from '../a2a/messages.ts';
import { at, isObject, type JsonObject, type JsonPath, listAt, objectAt, stringAt } from '../json.ts';
import { UCP_VERSION } from './names.ts';
import { isOperation, OPERATIONS, type UcpRequest } from './operations.ts';

export const extensionUri = (version: string): string => `https://ucp.dev/${version}/specification/reference`;
export const UCP_EXTENSION_URI = extensionUri(UCP_VERSION);
export const CHECKOUT_KEY = 'a2a.ucp.checkout';
const PAYMENT_KEY = 'a2a.ucp.checkout.payment';

/** The members of a completion that travel under a key of their own. The last two are January's. */
const KEYED = ['payment', 'signals', 'payment_data', 'risk_signals'].map(
  (name) => [name, `${CHECKOUT_KEY}.${name}`] as const,
);

function renamed(object: JsonObject, names: readonly (readonly [string, string])[]): JsonObject {
  const to = new Map(names);
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [to.get(name) ?? name, value]));
}

export interface UcpExtension {
  value: unknown;
  path: JsonPath;
  /** The date in its URI. */
  version?: string;
}

export function isUcpExtension(uri: string): boolean {
  return /^https:\/\/ucp\.dev\/(.+\/)?specification\/reference/.test(uri);
}

/** The entries of a card's extensions that declare UCP, in any release's spelling. */
export function ucpExtensionsIn(card: unknown): UcpExtension[] {
  return listAt(card, 'capabilities', 'extensions').flatMap((value, index) => {
    const uri = stringAt(value, 'uri') ?? '';
    if (!isUcpExtension(uri)) return [];
    return { value, path: ['capabilities', 'extensions', index], version: /\d{4}-\d\d-\d\d/.exec(uri)?.[0] };
  });
}

/** The one for a release, or else the first. */
export function ucpExtensionIn(card: unknown, version?: string): UcpExtension | undefined {
  const declared = ucpExtensionsIn(card);
  return declared.find((one) => one.version === version) ?? declared[0];
}

/**
 * The data parts of a checkout request. The binding fixes only the completion. For the rest, our convention is
 * `{action, id, checkout}`: the operation's name, the checkout's id and the body that REST would carry.
 */
export function requestParts({ operation, id, body }: UcpRequest): { data: JsonObject }[] {
  if (operation !== 'complete_checkout') return [{ data: { action: operation, id, checkout: body } }];
  return [{ data: { action: operation, id } }, { data: renamed(objectAt(body), KEYED) }];
}

export interface BoundRequest extends UcpRequest {
  /** Where the body lies in the message, if it lies in one piece. */
  path?: JsonPath;
}

/** The checkout request that a message states in data parts, if any. */
export function requestIn(message: unknown): BoundRequest | undefined {
  const parts = listAt(message, 'parts');
  const data: JsonObject = Object.assign({}, ...parts.map((part) => objectAt(part, 'data')));
  const {
    action,
    id: _id,
    payment,
    ...rest
  } = renamed(
    data,
    KEYED.map(([name, key]) => [key, name]),
  );
  const id = stringAt(data, 'id');
  if (
    action === 'complete_checkout' ||
    (action === undefined && (data[PAYMENT_KEY] ?? data[`${PAYMENT_KEY}_data`]) !== undefined)
  ) {
    // The binding's own example puts one instrument where the schema has `{instruments}`.
    const single = isObject(payment) && 'handler_id' in payment;
    const body = { ...rest, payment: single ? { instruments: [payment] } : payment };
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

/** Where a result or an event holds the checkout: in a message, a task's status or its newest artifact. */
export function checkoutPathIn(result: unknown): JsonPath | undefined {
  const holders: JsonPath[] = [['message'], [], ['artifactUpdate', 'artifact'], ['artifact']];
  for (const task of [['task'], ['statusUpdate'], []]) {
    const artifacts = listAt(result, ...task, 'artifacts').map((_, index) => [...task, 'artifacts', index]);
    holders.push([...task, 'status', 'message'], ...artifacts.reverse());
  }
  for (const holder of holders) {
    const index = listAt(result, ...holder, 'parts').findIndex((part) => at(part, 'data', CHECKOUT_KEY) !== undefined);
    if (index >= 0) return [...holder, 'parts', index, 'data', CHECKOUT_KEY];
  }
  return undefined;
}
