import type { Extra } from '@seamline/checkout';
import type { CapabilityName } from '@seamline/protocols/ucp/names';
import type { Catalogue } from '../core/check/catalogue.ts';
import type { Fault } from '../core/faults/fault.ts';
import type { Party } from '../core/parties.ts';
import type { Certificates } from '../net/listener.ts';
import type { Merchant } from './merchant/goods.ts';
import type { Target } from './target/target.ts';

export interface TestbedOptions {
  catalogue: Catalogue;
  /** What our shop sells, and on which terms. The default is the sample. */
  merchant?: Merchant;
  currency?: string;
  /** Whether the prices on our page count as including tax. By default they do not. */
  prices?: 'gross' | 'net';
  /** The business serves clients that break the spec in known ways. */
  lenient?: boolean;
  /** The scopes whose operations the business keeps for signed-in buyers. */
  gates?: readonly string[];
  /** What the assistant's profile lists. */
  assistantCapabilities?: readonly CapabilityName[];
  /** The release that the assistant speaks, whatever the business serves. */
  release?: string;
  /** What the business's profile holds beyond the usual. */
  extras?: readonly Extra[];
  /** How our page and agent call a business that offers both. */
  transport?: 'rest' | 'mcp';
  faults?: readonly Fault[];
  /** Fixes the ids that the parties hand out. Without it they cannot be guessed. */
  seed?: number;
  ports?: Partial<Record<Party, number>>;
  /** Serves HTTPS. */
  tls?: Certificates;
  timeoutMs?: number;
  /** No request leaves for anything but the testbed's own parties. */
  confined?: boolean;
  /** The parties that are someone else's. */
  target?: Target;
  /** The only keys that may sign the agent's card. They default to those that the target's config names. */
  pinnedKeys?: readonly unknown[];
}
