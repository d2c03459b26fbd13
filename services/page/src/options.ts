import type { Clock, Transport } from '@seamline/protocols/http';
import type { ClientOptions } from '@seamline/protocols/ucp/client';
import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { CapabilityName } from '@seamline/protocols/ucp/names';
import type { Release } from '@seamline/protocols/ucp/releases/release';

export interface PageOptions {
  /** Where this service is reached. */
  url: string;
  shopName: string;
  headline?: string;
  /** The UCP profile of the business behind the shop. */
  businessProfileUrl: string;
  /** The binding to use where the business offers both. */
  binding?: ClientOptions['binding'];
  /** The release to speak with it, if it serves that. */
  release?: Release;
  /** The storefront's own key at that business. */
  apiKey?: string;
  capabilities: readonly CapabilityName[];
  /** The cards in the buyer's wallet, by name. Their credentials never reach the browser. */
  cards: Readonly<Record<string, Instrument>>;
  /** Cookies cross ports, so each shop on a host needs a name of its own. */
  cookieName: string;
  transport: Transport;
  clock: Clock;
  /** Lets time pass for the business. */
  wait(milliseconds: number): Promise<unknown>;
}
