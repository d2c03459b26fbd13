import type { Clock, HttpRequest, HttpResponse } from '@seamline/protocols/http';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import type { Preference } from '@seamline/protocols/ucp/releases/choose';
import type { Fault, Injection } from '../core/faults/fault.ts';
import type { Party } from '../core/parties.ts';
import type { Trace } from '../core/trace/trace.ts';
import type { Pause } from '../net/pause.ts';
import type { Route, Tap } from '../net/tap.ts';
import type { Platform } from './platform/platform.ts';
import type { Presentation } from './platform/profiles.ts';
import type { ShopDetails } from './sample.ts';
import type { Target } from './target/target.ts';

/** Where the parties are, and what is known of them. */
export interface Parties {
  urls: Record<Party, string>;
  target?: Target;
  businessProfileUrl: string;
  /** Where the agent's card is, if the business's profile does not lead to it. */
  cardUrl?: string;
  /** Where the assistant's usual profile is published. */
  readonly assistantProfileUrl: string;
  readonly variantUrl: Presentation['variantUrl'];
  preference: Preference;
  shop: ShopDetails;
}

export interface Traffic {
  tap: Tap;
  /** Sends through the tap as a careful client does: again after a broken connection, a 429 or a 503. */
  send(route: Route, request: HttpRequest): Promise<HttpResponse>;
  /** The exchanges that have ended so far. */
  trace(): Trace;
}

export interface Timing {
  clock: Clock;
  timeoutMs: number;
  advanceClock(milliseconds: number): void;
  pause: Pause;
  /** Waits for what the parties do in the background and is due, such as the delivery of a webhook. */
  settle(): Promise<void>;
}

/** What signs messages, verifies them, and tells whose they are. */
export interface Credentials {
  keys: Record<'assistant' | 'agent' | 'checkout', SigningKey>;
  pinnedKeys?: readonly unknown[];
  platform: Platform;
  /** The buyer behind each access token that the assistant has held. */
  holders: Map<string, string>;
}

export interface ActiveFaults {
  faults: readonly Fault[];
  injections: Injection[];
}
