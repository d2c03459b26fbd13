import { asRequested } from '../http.ts';
import { at, isObject, listAt, stringAt } from '../json.ts';
import { SHOPPING_SERVICE } from './names.ts';

/** What a checkout's frame can leave to its host [embedded-checkout > Delegation]. A cart's has nothing to leave. */
export const DELEGATION = {
  credential: 'payment.credential',
  instruments: 'payment.instruments_change',
  address: 'fulfillment.address_change',
  link: 'window.open',
} as const;

export const DELEGATIONS = Object.values(DELEGATION);

/** The names under which one resource is embedded. */
export interface Embedding {
  resource: 'checkout' | 'cart';
  /** Of its methods. */
  prefix: string;
  /** The parameters of its URL. */
  query: { version: string; delegate: string; colorScheme: string };
}

export const EMBEDDINGS: Readonly<Record<Embedding['resource'], Embedding>> = {
  checkout: {
    resource: 'checkout',
    prefix: 'ec.',
    query: { version: 'ec_version', delegate: 'ec_delegate', colorScheme: 'ec_color_scheme' },
  },
  cart: {
    resource: 'cart',
    prefix: 'ep.cart.',
    query: { version: 'ep_version', delegate: 'ep_cart_delegate', colorScheme: 'ep_color_scheme' },
  },
};

/** What a host asks for in the URL of a frame. */
export interface Terms extends Embedding {
  version?: string;
  delegate: string[];
  colorScheme?: string;
}

/** Whether a URL has a parameter with which a host loads a frame. */
export function isFrameUrl(url: string): boolean {
  return /^[^#]*[?&](ec|ep|ep_cart)_(version|delegate|auth|color_scheme)=/.test(url);
}

/** What the URL of a frame has in common with the `continue_url` that it was made from. */
export function pageOf(url = ''): string {
  return asRequested(url).replace(/\?.*/, '');
}

/** Where the URL lacks its version, a `method` of the frame or another parameter tells which resource it is. */
export function termsIn(url: string, method = ''): Terms {
  const { searchParams, search } = new URL(url);
  const { cart, checkout } = EMBEDDINGS;
  const unversioned =
    !searchParams.has(checkout.query.version) && (method.startsWith(cart.prefix) || /[?&]ep_/.test(search));
  const embedding = searchParams.has(cart.query.version) || unversioned ? cart : checkout;
  const stated = (name: keyof Embedding['query']): string | undefined =>
    searchParams.get(embedding.query[name]) ?? undefined;
  return {
    ...embedding,
    version: stated('version'),
    delegate: stated('delegate')?.split(',').filter(Boolean) ?? [],
    colorScheme: stated('colorScheme'),
  };
}

/** In the January releases a failure is a JSON-RPC error, no handshake fails, and the totals have no message. */
export function isEarly({ version = '' }: Pick<Terms, 'version'>): boolean {
  return version < '2026-04-08';
}

/** The params of a session error. Up to 2026-04-08 the prose has the bare envelope [embedded-protocol > Session Error]. */
export function errorParams({ version = '' }: Pick<Terms, 'version'>, envelope: object): object {
  return version < '2026-08-25' ? envelope : { error: envelope };
}

/** A method without its prefix, such as `ready`. A frame may post other things too, such as its height. */
export function shortName({ prefix }: Embedding, method: unknown): string | undefined {
  return typeof method === 'string' && method.startsWith(prefix) ? method.slice(prefix.length) : undefined;
}

/** Whether the protocol gives the method of this short name an id. */
export function isRequest(name: string | undefined): boolean {
  return /^(ready|auth|.+_request)$/.test(name ?? '');
}

/** Whether a message has to be answered. One of an unknown method has, if it has an id. */
export function awaitsAnswer(name: string | undefined, rpc: unknown): boolean {
  return name !== undefined && at(rpc, 'id') !== undefined && !/^(error|start|complete|.+\.change)$/.test(name);
}

/** Whether a delegated request lacks the member that its host needs. */
export function lacksParams(name: string, params: unknown): boolean {
  const asked = DELEGATIONS.find((one) => one === delegationIn(name));
  return asked === DELEGATION.link
    ? stringAt(params, 'url') === undefined
    : !!asked && !isObject(at(params, 'checkout'));
}

/** The delegation that a request stands for. */
export function delegationIn(name: string | undefined): string | undefined {
  return /^(.+)_request$/.exec(name ?? '')?.[1];
}

/** Where a checkout or cart says that it can be embedded: an index into its shopping services, or -1. */
export function bindingIndexOf(resource: unknown): number {
  return listAt(resource, 'ucp', 'services', SHOPPING_SERVICE).findIndex(
    (one) => stringAt(one, 'transport') === 'embedded',
  );
}

/** The delegations that it allows, or nothing if it cannot be embedded [embedded-checkout > Per-Checkout Configuration]. */
export function delegationsOf(resource: unknown): unknown[] | undefined {
  const index = bindingIndexOf(resource);
  return index < 0 ? undefined : listAt(resource, 'ucp', 'services', SHOPPING_SERVICE, index, 'config', 'delegate');
}
