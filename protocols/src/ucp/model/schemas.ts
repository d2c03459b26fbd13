import * as z from 'zod';
import { CAPABILITY } from '../names.ts';
import { OPERATIONS, type Operation } from '../operations.ts';
import * as catalog from './catalog.ts';
import * as base from './checkout.ts';
import * as extension from './extensions.ts';
import { order } from './order.ts';
import { text } from './primitives.ts';

/** A shape, and the members that each negotiated capability adds to it. */
interface Composition {
  base: z.ZodObject;
  additions?: Record<string, z.ZodRawShape>;
}

const cartInput = { [CAPABILITY.discount]: extension.discountRequest };
const checkoutInput = { ...cartInput, [CAPABILITY.consent]: extension.consentMembers };
const cartOutput = { [CAPABILITY.discount]: extension.discountResponse };
const cart: Composition = { base: base.cart, additions: cartOutput };

const checkout: Composition = {
  base: base.checkout,
  additions: {
    ...cartOutput,
    [CAPABILITY.fulfillment]: extension.fulfillmentResponse,
    [CAPABILITY.consent]: extension.consentMembers,
    [CAPABILITY.ap2]: extension.ap2Response,
  },
};

const SHAPES: Record<Operation, { request?: Composition; response: Composition }> = {
  create_checkout: {
    request: {
      base: base.createCheckout,
      additions: {
        ...checkoutInput,
        [CAPABILITY.fulfillment]: extension.fulfillmentCreate,
        [CAPABILITY.cart]: { cart_id: text },
      },
    },
    response: checkout,
  },
  get_checkout: { response: checkout },
  update_checkout: {
    request: {
      base: base.updateCheckout,
      additions: { ...checkoutInput, [CAPABILITY.fulfillment]: extension.fulfillmentUpdate },
    },
    response: checkout,
  },
  complete_checkout: {
    request: { base: base.completeCheckout, additions: { [CAPABILITY.ap2]: extension.ap2Complete } },
    response: checkout,
  },
  cancel_checkout: { response: checkout },
  create_cart: { request: { base: base.createCart, additions: cartInput }, response: cart },
  get_cart: { response: cart },
  update_cart: { request: { base: base.updateCart, additions: cartInput }, response: cart },
  cancel_cart: { response: cart },
  search_catalog: { request: { base: catalog.searchRequest }, response: { base: catalog.searchResponse } },
  lookup_catalog: { request: { base: catalog.lookupRequest }, response: { base: catalog.lookupResponse } },
  get_product: { request: { base: catalog.productRequest }, response: { base: catalog.productResponse } },
  get_order: { response: { base: order } },
};

export type Direction = 'request' | 'response';

const composed = new Map<string, z.ZodObject>();

/** The schema of an operation's body, given which capabilities were negotiated; none where there is no body. */
export function schemaOf(
  operation: Operation,
  direction: Direction,
  negotiated: { has(capability: string): boolean },
): z.ZodObject | undefined {
  const composition = SHAPES[operation][direction];
  if (!composition) return undefined;
  const active = Object.entries(composition.additions ?? {}).filter(([name]) => negotiated.has(name));
  const { resource } = OPERATIONS[operation];
  const shared = direction === 'response' && resource !== 'catalog';
  const key = [shared ? resource : operation, direction, ...active.map(([name]) => name)].join();
  const schema = composed.get(key) ?? z.object(Object.assign({}, composition.base.shape, ...active.map(([, s]) => s)));
  composed.set(key, schema);
  return schema;
}

type With<Base extends z.ZodObject, Members extends z.ZodRawShape> = z.infer<z.ZodObject<Base['shape'] & Members>>;

export type Cart = With<typeof base.cart, typeof extension.discountResponse>;
export type Checkout = With<
  typeof base.checkout,
  typeof extension.discountResponse & typeof extension.fulfillmentResponse
>;
export type CartRequest = With<typeof base.createCart, typeof extension.discountRequest>;
export type CheckoutRequest = With<typeof base.updateCheckout, typeof extension.discountRequest> & {
  cart_id?: string;
  fulfillment?: { methods?: extension.WantedMethod[] };
};

/** The parsed body of each operation, with every extension's members. */
export interface RequestBodies extends Record<Operation, unknown> {
  create_checkout: CheckoutRequest;
  update_checkout: CheckoutRequest;
  complete_checkout: z.infer<typeof base.completeCheckout>;
  create_cart: CartRequest;
  update_cart: CartRequest;
  search_catalog: z.infer<typeof catalog.searchRequest>;
  lookup_catalog: z.infer<typeof catalog.lookupRequest>;
  get_product: z.infer<typeof catalog.productRequest>;
}

/** Parses a request body, dropping the members of extensions that were not negotiated. */
export function parseRequest<Name extends Operation>(
  operation: Name,
  body: unknown,
  negotiated: { has(capability: string): boolean },
): z.ZodSafeParseResult<RequestBodies[Name]> {
  const schema = schemaOf(operation, 'request', negotiated) ?? z.unknown();
  // The schema is composed at run time from the shapes that `RequestBodies` joins at compile time.
  return schema.safeParse(body) as z.ZodSafeParseResult<RequestBodies[Name]>;
}
