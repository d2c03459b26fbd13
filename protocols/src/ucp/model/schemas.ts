import * as z from 'zod';
import type { Operation } from '../operations.ts';
import { BASE_RELEASE } from '../releases/2026-04-08.ts';
import type { Release } from '../releases/release.ts';
import * as catalog from './catalog.ts';
import * as base from './checkout.ts';
import type * as extension from './extensions.ts';
import { order } from './order.ts';
import { revise } from './revise.ts';

export type Direction = 'request' | 'response';

interface Names {
  has(capability: string): boolean;
}

const BODIES: Record<Operation, { request?: z.ZodType; response: z.ZodType }> = {
  create_checkout: { request: base.createCheckout, response: base.checkout },
  get_checkout: { response: base.checkout },
  update_checkout: { request: base.updateCheckout, response: base.checkout },
  complete_checkout: { request: base.completeCheckout, response: base.checkout },
  cancel_checkout: { response: base.checkout },
  create_cart: { request: base.createCart, response: base.cart },
  get_cart: { response: base.cart },
  update_cart: { request: base.updateCart, response: base.cart },
  cancel_cart: { response: base.cart },
  search_catalog: { request: catalog.searchRequest, response: catalog.searchResponse },
  lookup_catalog: { request: catalog.lookupRequest, response: catalog.lookupResponse },
  get_product: { request: catalog.productRequest, response: catalog.productResponse },
  get_order: { response: order },
};

const revised = new Map<z.ZodType, Map<string, z.ZodType>>();

/** A schema of the base release as it is in another, with what the negotiated capabilities add to it. */
export function schemaIn(release: Release, schema: z.ZodType, negotiated: Names = new Set()): z.ZodType {
  const active = Object.entries(release.extensions).filter(([name]) => negotiated.has(name));
  const key = [release.name, ...active.map(([name]) => name)].join();
  const variants = revised.get(schema) ?? new Map<string, z.ZodType>();
  const variant =
    variants.get(key) ?? revise(schema, [...release.changes, ...active.flatMap(([, changes]) => changes)]);
  revised.set(schema, variants.set(key, variant));
  return variant;
}

/** The schema of an operation's body; none where there is no body, or the release's model lacks the operation. */
export function schemaOf(
  operation: Operation,
  direction: Direction,
  negotiated: Names,
  release: Release = BASE_RELEASE,
): z.ZodType | undefined {
  const schema = BODIES[operation][direction];
  return schema && release.operations.includes(operation) ? schemaIn(release, schema, negotiated) : undefined;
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
  complete_checkout: z.infer<typeof base.completeCheckout> & Pick<CartRequest, 'buyer'>;
  create_cart: CartRequest;
  update_cart: CartRequest;
  search_catalog: z.infer<typeof catalog.searchRequest>;
  lookup_catalog: z.infer<typeof catalog.lookupRequest>;
  get_product: z.infer<typeof catalog.productRequest>;
}

/** Parses a request body into the shape of the base release, dropping the members of extensions not negotiated. */
export function parseRequest<Name extends Operation>(
  operation: Name,
  body: unknown,
  negotiated: Names,
  release: Release = BASE_RELEASE,
): z.ZodSafeParseResult<RequestBodies[Name]> {
  const parsed = (schemaOf(operation, 'request', negotiated, release) ?? z.unknown()).safeParse(body);
  const read = parsed.success ? { ...parsed, data: release.readRequest(parsed.data) } : parsed;
  // The schema is composed at run time from the shapes that `RequestBodies` joins at compile time.
  return read as z.ZodSafeParseResult<RequestBodies[Name]>;
}
