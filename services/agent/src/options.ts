import type { Transport } from '@seamline/protocols/http';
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
  transport: Transport;
}
