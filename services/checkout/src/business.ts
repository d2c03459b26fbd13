import type { Clock, Later, Transport } from '@seamline/protocols/http';
import { type Records, records } from '@seamline/protocols/records';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import type { ProfileCache } from '@seamline/protocols/signatures/profile-cache';
import type { BusinessProfile } from '@seamline/protocols/ucp/model/profile';
import type { CapabilityName } from '@seamline/protocols/ucp/names';
import type { Intersection } from '@seamline/protocols/ucp/negotiate';
import type { Release } from '@seamline/protocols/ucp/releases/release';
import type { StoredCart } from './carts.ts';
import type { Session } from './checkouts.ts';
import type { Extra } from './extras.ts';
import type { Account, Linking } from './identity.ts';
import { type Inventory, inventoryOf } from './inventory.ts';
import type { StoredOrder } from './orders.ts';
import { type Platform, platformDirectory } from './platforms.ts';
import type { Shop } from './shop.ts';

/** Those who hold an API key. Each may speak for any platform; the storefront may also open anyone's checkout. */
export type Insider = 'agent' | 'storefront' | 'partner';

export interface CheckoutOptions {
  /** Where this service is reached. */
  url: string;
  /** The shop that people visit: `continue_url` and permalinks lead there. */
  pageUrl: string;
  /** The Agent Card of the merchant's agent, if it has one. */
  cardUrl?: string;
  shop: Shop;
  capabilities: readonly CapabilityName[];
  extras?: readonly Extra[];
  key: SigningKey;
  /** Without it there are only guests. */
  linking?: Linking;
  apiKeys: ReadonlyMap<string, Insider>;
  /** Refuses a caller that has no API key, signature or token. */
  refusesAnonymous?: boolean;
  /** Serves clients that break the spec in the ways that real ones are known to. */
  lenient?: boolean;
  transport: Transport;
  clock: Clock;
  later: Later;
  newId(prefix: string): string;
}

export interface Business extends CheckoutOptions {
  platforms: ProfileCache<Platform>;
  inventory: Inventory;
  carts: Records<StoredCart>;
  sessions: Records<Session>;
  orders: Records<StoredOrder>;
}

/** Who is asking, once their profile has been fetched and negotiated. */
export interface Caller {
  profileUrl: string;
  insider?: Insider;
  /** The buyer whose token came with the request. */
  account?: Account;
  /** Names the buyer's approval, on the read that it is held against and on its completion. */
  approval?: string;
  release: Release;
  negotiated: Intersection;
  takesGroups: boolean;
}

export function openBusiness(options: CheckoutOptions, profile: BusinessProfile): Business {
  return {
    ...options,
    shop: options.lenient ? { ...options.shop, needs: { email: false, address: ['address_country'] } } : options.shop,
    platforms: platformDirectory(options, profile),
    inventory: inventoryOf(options.shop),
    carts: records(),
    sessions: records(),
    orders: records(),
  };
}

/** What a signed-in buyer made is theirs, on any platform. What a guest made is the platform's. */
export function mayOpen(caller: Caller, record: { owner: string; account?: Account }): boolean {
  if (record.account) return record.account.id === caller.account?.id;
  return record.owner === caller.profileUrl || caller.insider === 'storefront';
}
