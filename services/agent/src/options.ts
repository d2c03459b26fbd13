import type { Clock, Transport } from '@seamline/protocols/http';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import type { CapabilityName } from '@seamline/protocols/ucp/names';

export interface AgentOptions {
  /** Where this service is reached. */
  url: string;
  shopName: string;
  /** The UCP profile of the business that the agent sells for. */
  businessProfileUrl: string;
  /** The agent's own key at that business. */
  apiKey?: string;
  capabilities: readonly CapabilityName[];
  key: SigningKey;
  /** To the business. */
  transport: Transport;
  /** To the webhooks that clients register. Defaults to `transport`. */
  pushTransport?: Transport;
  clock?: Clock;
  /**
   * Verifies the value of `Authorization` and names its subject, so that a buyer keeps their tasks when a token is
   * renewed. A credential that it does not vouch for is a caller of its own. The extended card needs it.
   */
  identify?(authorization: string): Promise<string | undefined>;
}
