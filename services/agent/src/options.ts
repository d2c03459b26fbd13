import type { Clock, Transport } from '@seamline/protocols/http';
import type { Introspection } from '@seamline/protocols/oauth/introspection';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import type { ClientOptions } from '@seamline/protocols/ucp/client';
import type { CapabilityName } from '@seamline/protocols/ucp/names';

export interface AgentOptions {
  /** Where this service is reached. */
  url: string;
  shopName: string;
  /** The UCP profile of the business that the agent sells for. */
  businessProfileUrl: string;
  /** The binding to use where the business offers both. */
  binding?: ClientOptions['binding'];
  /** The agent's own key at that business. */
  apiKey?: string;
  capabilities: readonly CapabilityName[];
  key: SigningKey;
  /** To the business. */
  transport: Transport;
  /** To the webhooks that clients register. */
  pushTransport: Transport;
  clock: Clock;
  /** Lets time pass at the business, while that decides on a completion. */
  wait(milliseconds: number): Promise<unknown>;
  /**
   * With it the agent verifies tokens: a buyer keeps their tasks when a token is renewed, and gets the extended card.
   * Without it every credential is a caller of its own. The server vouches for a token only to its audience, so the
   * client is the business.
   */
  introspection?: Introspection;
}
