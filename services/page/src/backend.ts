import { type HttpHeaders, isSuccess } from '@seamline/protocols/http';
import { at, stringAt, withoutNulls } from '@seamline/protocols/json';
import type { BusinessClient, UcpAnswer } from '@seamline/protocols/ucp/client';
import { explanationIn, isErrorEnvelope } from '@seamline/protocols/ucp/errors';
import type { Product } from '@seamline/protocols/ucp/model/catalog';
import type { Order } from '@seamline/protocols/ucp/model/order';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { Cart, Checkout } from '@seamline/protocols/ucp/model/schemas';
import { capabilitiesIn } from '@seamline/protocols/ucp/negotiate';
import { OPERATIONS } from '@seamline/protocols/ucp/operations';
import { platformProfilePath } from '@seamline/protocols/ucp/profile';
import { NotFound, ShopError, TRY_LATER } from './errors.ts';
import type { PageOptions } from './options.ts';

interface Answers {
  search_catalog: {
    products: Product[];
    pagination?: { has_next_page: boolean; cursor?: string };
    messages?: Message[];
  };
  get_product: { product: Product; messages?: Message[] };
  create_cart: Cart;
  get_cart: Cart;
  update_cart: Cart;
  create_checkout: Checkout;
  get_checkout: Checkout;
  update_checkout: Checkout;
  complete_checkout: Checkout;
  cancel_checkout: Checkout;
  get_order: Order;
}

export type Backend = <Name extends keyof Answers>(
  operation: Name,
  id?: string,
  body?: object,
  headers?: HttpHeaders,
) => Promise<Answers[Name]>;

/** At a business without carts, an open checkout holds the cart. */
const WITHOUT_CARTS: Partial<Record<keyof Answers, keyof Answers>> = {
  create_cart: 'create_checkout',
  get_cart: 'get_checkout',
  update_cart: 'update_checkout',
};

/** A business outcome is worded for the buyer, and an HTTP error for the platform's developer. */
export function refusalIn({ status, body }: UcpAnswer): ShopError {
  const reason = explanationIn(body) ?? `The shop answered ${status}.`;
  if (stringAt(body, 'messages', 0, 'code') === 'not_found') return new NotFound(reason);
  if (status === 401) return new ShopError(reason, 'Sign in to go on.');
  return new ShopError(reason, isSuccess(status) ? reason : TRY_LATER);
}

/** The storefront is a UCP platform of its own business. `buyer` is the credential of whoever is signed in. */
export function connectBackend(
  { url, apiKey }: PageOptions,
  business: BusinessClient,
): (buyer: HttpHeaders) => Backend {
  const headers = apiKey ? { 'x-api-key': apiKey } : undefined;
  return (buyer) =>
    async <Name extends keyof Answers>(asked: Name, id?: string, body?: object, own?: HttpHeaders) => {
      const { release, profile } = await business.agreement();
      const offered = (name: keyof Answers): unknown =>
        release.operations.includes(name) && at(capabilitiesIn(profile), OPERATIONS[name].capability);
      const operation = offered(asked) ? asked : WITHOUT_CARTS[asked];
      if (!operation)
        throw new ShopError(
          `The business does not offer ${OPERATIONS[asked].capability}.`,
          'The shop does not offer this.',
        );
      const request = { operation, id, body: release.writeRequest({ operation, id, body }) };
      const stated = { ...headers, ...buyer, ...own };
      const answer = await business.call(request, url + platformProfilePath(release), stated);
      if (!isSuccess(answer.status) || isErrorEnvelope(answer.body)) throw refusalIn(answer);
      // Not parsed: a flaw in a member that the shop never shows should not close the shop.
      return release.readAnswer(withoutNulls(answer.body)) as Answers[Name];
    };
}
