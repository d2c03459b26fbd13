import { listAt, stringAt } from '../json.ts';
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

export function termsIn(url: string): Terms {
  const { searchParams } = new URL(url);
  const embedding = searchParams.has(EMBEDDINGS.cart.query.version) ? EMBEDDINGS.cart : EMBEDDINGS.checkout;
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

/** Whether the method of this short name is answered. All others are notifications. */
export function isRequest(name: string | undefined): boolean {
  return /^(ready|auth|.+_request)$/.test(name ?? '');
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
