import { firstProblem } from '@seamline/protocols/shape';
import { DELEGATIONS } from '@seamline/protocols/ucp/embedded';
import { TransportError } from '@seamline/protocols/ucp/errors';
import type { ErrorEnvelope, Metadata } from '@seamline/protocols/ucp/model/profile';
import { parseRequest, type RequestBodies } from '@seamline/protocols/ucp/model/schemas';
import { NEW_CAPABILITY, SHOPPING_SERVICE, UCP_VERSION } from '@seamline/protocols/ucp/names';
import { activeFor, type Intersection } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS, type Operation, type Resource } from '@seamline/protocols/ucp/operations';
import type { Business, Caller } from './business.ts';
import { cancelCart, createCart, getCart, updateCart } from './carts.ts';
import { getProduct, lookupCatalog } from './catalog/lookup.ts';
import { searchCatalog } from './catalog/search.ts';
import type { CheckoutView } from './checkout-view.ts';
import { cancelCheckout, completeCheckout, createCheckout, getCheckout, updateCheckout } from './checkouts.ts';
import { withoutInactive } from './extensions.ts';
import { pointsFor } from './extras.ts';
import { inOneGroup } from './fulfillment/one-group.ts';
import { loyaltyFor } from './loyalty.ts';
import { getOrder } from './orders.ts';
import { Refusal } from './outcomes.ts';
import { isDeferred } from './payment/terms.ts';
import { paymentHandlers } from './payments.ts';

type Handler<Body, Result = object> = (business: Business, caller: Caller, id: string, body: Body) => Result;

/** Shows a checkout's parcels as one to a caller who takes no more. */
function grouped<Body>(handler: Handler<Body, CheckoutView>): Handler<Body, CheckoutView> {
  return (business, caller, id, body) => {
    const checkout = handler(business, caller, id, body);
    return caller.takesGroups ? checkout : inOneGroup(checkout);
  };
}

const HANDLERS: { [Name in Operation]: Handler<RequestBodies[Name]> } = {
  create_checkout: grouped((business, caller, _, body) => createCheckout(business, caller, body)),
  get_checkout: grouped(getCheckout),
  update_checkout: grouped(updateCheckout),
  complete_checkout: grouped(completeCheckout),
  cancel_checkout: grouped(cancelCheckout),
  create_cart: (business, caller, _, body) => createCart(business, caller, body),
  get_cart: getCart,
  update_cart: updateCart,
  cancel_cart: cancelCart,
  search_catalog: (business, _, __, body) => searchCatalog(business, body),
  lookup_catalog: (business, _, __, body) => lookupCatalog(business, body),
  get_product: (business, _, __, body) => getProduct(business, body),
  get_order: getOrder,
};

/** A resource or the error envelope, with its `ucp` member. */
export type Outcome = { ucp: Metadata } | ErrorEnvelope;

function embedding(delegate: readonly string[]): Metadata['services'] {
  return { [SHOPPING_SERVICE]: [{ version: UCP_VERSION, transport: 'embedded', config: { delegate } }] };
}

const BY_RESOURCE: Partial<Record<Resource, Partial<Metadata>>> = {
  checkout: { services: embedding(DELEGATIONS) },
  cart: { services: embedding([]) },
};

function metadataFor(operation: Operation, active: Intersection, shown: object): Metadata {
  const { resource } = OPERATIONS[operation];
  // A gift card cannot be charged later [terms > Payment instruments and eligibility].
  const giftCards = active.has(NEW_CAPABILITY.split) && !isDeferred(shown);
  return {
    version: UCP_VERSION,
    capabilities: Object.fromEntries([...active].map(([name, { version }]) => [name, [{ version }]])),
    ...BY_RESOURCE[resource],
    ...(resource === 'checkout' && { payment_handlers: paymentHandlers(giftCards) }),
  };
}

/** The operations know the base release alone, and their outcome leaves in the caller's. `ucp` keeps its shape. */
function written({ release }: Caller, outcome: Outcome): Outcome {
  return release.writeAnswer(outcome) as Outcome;
}

/** Carries out an operation for a caller who is known. It throws a `TransportError` if it did not act. */
export function perform<Name extends Operation>(
  business: Business,
  caller: Caller,
  { operation, id = '', body }: { operation: Name; id?: string; body?: unknown },
): Outcome {
  const { capability } = OPERATIONS[operation];
  const active = activeFor(capability, caller.negotiated);
  try {
    if (active.size === 0) throw new Refusal('capabilities_incompatible', `We do not share ${capability}.`);
    const request = parseRequest(operation, body, caller.negotiated, caller.release);
    if (!request.success) throw new TransportError('invalid_request', firstProblem(request.error));
    const resource = HANDLERS[operation](business, caller, id, withoutInactive(request.data, active));
    // A checkout may be read by a caller who negotiated less than the one who filled it.
    const shown = operation === 'get_order' ? resource : withoutInactive(resource, active);
    return written(caller, {
      ucp: metadataFor(operation, active, shown),
      ...shown,
      ...pointsFor(shown, active),
      ...loyaltyFor(business, caller, shown, active),
    });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const ucp = { version: UCP_VERSION, status: 'error' as const };
    return written(caller, { ucp, messages: error.messages, continue_url: business.pageUrl });
  }
}
