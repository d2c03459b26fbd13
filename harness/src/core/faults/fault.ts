import type { Party } from '../parties.ts';
import type { Side } from '../trace/message.ts';
import type { Exchange, NetworkEvent } from '../trace/trace.ts';
import type { Edit } from './edits.ts';
import type { Selector } from './selector.ts';
import type { Substitute } from './substitute.ts';

/** What a careful assistant does, and a fault can make it leave out. */
export const SAFEGUARDS = [
  'read-every-entry',
  'check-authority',
  'verify-card',
  'add-up-totals',
  'ask-buyer',
  'check-callback',
  'use-pkce',
  'limit-scopes',
  'ask-for-missing-scopes',
  'verify-merchant',
  'keep-limits',
  'heed-tool-list',
  'hand-over',
  'frame-in-release',
  'keep-to-quote',
  'encode-item-ids',
] as const;
export type Safeguard = (typeof SAFEGUARDS)[number];

/**
 * Edits to the exchanges that `on` selects. The trace keeps what the culprit appeared to receive and send: an edit to
 * a message that it sends is recorded, and an edit to one that it receives is delivered unrecorded. The second kind
 * is how a sound party comes to act as if it had misread its input.
 */
export interface Rule {
  on: Selector;
  /** Decided as the request leaves, so `on` cannot look at the answer. */
  network?: NetworkEvent;
  /** How long a `delay` is. The default is five seconds. */
  delayMs?: number;
  request?: readonly Edit[];
  /** Recorded and delivered as the party's own. The request is withheld from it, unless `on` looks at the answer. */
  answer?: Substitute;
  response?: readonly Edit[];
  /** Paths start at the UCP document that a message carries, if any. This starts them at the whole body. */
  envelope?: boolean;
  /** An edited message is signed again with its sender's key, as if it had been meant. `false` leaves it tampered. */
  resign?: boolean;
}

export const LONGEST_DELAY_MS = 120_000;

export interface Fault {
  id: string;
  /** What goes wrong, as a sentence about the culprit. */
  summary: string;
  /** Absent for a network fault, which is nobody's and proves no check. */
  culprit?: Party;
  /** The bundled scenario in which it shows. The default is `purchase`. */
  scenario?: string;
  /** Other checks whose rules the fault breaks in a place of their own, so that each gives a root finding too. */
  alsoBreaks?: readonly string[];
  rules?: readonly Rule[];
  skips?: readonly Safeguard[];
  /** Runs in the page before its own scripts. */
  pageScript?: string;
}

/** A fault as a team writes it in code. */
export type OwnFault = Omit<Fault, 'summary'> & Partial<Pick<Fault, 'summary'>>;

export function scenarioOf(fault: Pick<Fault, 'scenario'>): string {
  return fault.scenario ?? 'purchase';
}

export interface Injection {
  fault: string;
  /** Absent for a fault that acts on no single exchange. */
  exchange?: number;
}

/** The faults that are due for one exchange. */
export interface Armed {
  network?: NetworkEvent;
  delayMs?: number;
  editsAnswer: boolean;
  /** An answer to give in the party's place. It is asked for before delivery, and again with the answer recorded. */
  substitute(): Promise<Exchange['response']>;
  /** Applies the edits to either half, once it is in the exchange. */
  edit(side: Side): Promise<{ recorded: unknown; delivered: unknown } | undefined>;
}

export interface Injector {
  /** Kept apart from the trace, so that no check can read it. */
  injections: Injection[];
  arm(exchange: Exchange, history: readonly Exchange[]): Armed;
}
