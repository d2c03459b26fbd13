import { CAPABILITY, type CapabilityName } from './names.ts';

export type Resource = 'checkout' | 'cart' | 'catalog' | 'order';

export interface OperationSpec {
  capability: CapabilityName;
  resource: Resource;
  method: 'GET' | 'POST' | 'PUT';
  /** Below the REST endpoint; `:id` stands for the resource's id. */
  path: string;
  /** Whether it changes state, and so takes an idempotency key. */
  writes: boolean;
  hasBody: boolean;
}

function operation(
  kind: 'checkout' | 'cart' | 'order' | 'search' | 'lookup',
  method: OperationSpec['method'],
  path: string,
): OperationSpec {
  const resource = kind === 'search' || kind === 'lookup' ? 'catalog' : kind;
  const writes = method !== 'GET' && resource !== 'catalog';
  const hasBody = method !== 'GET' && !path.endsWith('/cancel');
  return { capability: CAPABILITY[kind], resource, method, path, writes, hasBody };
}

/** Every UCP operation, under the name that the MCP binding gives it. */
export const OPERATIONS = {
  create_checkout: operation('checkout', 'POST', '/checkout-sessions'),
  get_checkout: operation('checkout', 'GET', '/checkout-sessions/:id'),
  update_checkout: operation('checkout', 'PUT', '/checkout-sessions/:id'),
  complete_checkout: operation('checkout', 'POST', '/checkout-sessions/:id/complete'),
  cancel_checkout: operation('checkout', 'POST', '/checkout-sessions/:id/cancel'),
  create_cart: operation('cart', 'POST', '/carts'),
  get_cart: operation('cart', 'GET', '/carts/:id'),
  update_cart: operation('cart', 'PUT', '/carts/:id'),
  cancel_cart: operation('cart', 'POST', '/carts/:id/cancel'),
  search_catalog: operation('search', 'POST', '/catalog/search'),
  lookup_catalog: operation('lookup', 'POST', '/catalog/lookup'),
  get_product: operation('lookup', 'POST', '/catalog/product'),
  get_order: operation('order', 'GET', '/orders/:id'),
} satisfies Record<string, OperationSpec>;

export type Operation = keyof typeof OPERATIONS;

export function isOperation(name: unknown): name is Operation {
  return typeof name === 'string' && Object.hasOwn(OPERATIONS, name);
}

export const OPERATION_NAMES: readonly Operation[] = Object.keys(OPERATIONS).filter(isOperation);

/** A request to a business, whichever transport carries it. */
export interface UcpRequest {
  operation: Operation;
  id?: string;
  body?: unknown;
}
