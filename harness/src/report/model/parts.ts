import type { JsonObject } from '@seamline/protocols/json';
import type { Swappable } from '../../core/parties.ts';
import type { Side } from '../../core/trace/message.ts';
import type { RuntimeName } from '../../core/trace/page.ts';

export type Moment = 'confirmation' | 'failure';

export interface Screenshot {
  moment: Moment;
  step?: number;
  /** A JPEG in base64. Absent if it is withheld, because it may show a secret. */
  image?: string;
}

/** A screenshot with the text that it may show. That is absent if some of it is out of reach. */
export interface Shot extends Screenshot {
  text?: string;
}

export interface Environment {
  browser: string | null;
  webmcp: RuntimeName | null;
}

/** What discovery found at one place. */
export interface Found {
  party: Swappable;
  url: string;
  present: boolean;
  /** How its place failed to answer, if it did. The party may then well be there. */
  down?: string;
  summary: string;
}

/** Why a scenario cannot be played. `offered` is false where no config could change that. */
export interface Gap {
  reason: string;
  offered: boolean;
}

export interface StepReport {
  title: string;
  /** As `file:line`. */
  source: string;
  /**
   * `unmet`: an `expect` was missed. `stopped`: the assistant refused to go on. `mistaken`: a name is misspelt.
   * `untested`: the user has not permitted it. `handed-over`: the shop sends the buyer to its own pages.
   * `failed`: anything else. After any of these, the remaining steps are `skipped`.
   */
  status: 'passed' | 'unmet' | 'stopped' | 'mistaken' | 'untested' | 'handed-over' | 'failed' | 'skipped';
  message?: string;
  /** A conversation with an agent that led nowhere, a line for each turn. */
  transcript?: string[];
}

/** A checkout or cart that Seamline opened and could not cancel. */
export interface LeftOpen {
  resource: 'checkout' | 'cart';
  id: string;
  /** How the last attempt went, as in "was answered with HTTP 405". */
  reason: string;
}

export interface ReportedSignature {
  exchange: number;
  side: Side;
  kind: 'http' | 'card';
  /** `unknown`: the trace lacks the signer's keys, or the bytes that were signed. */
  verdict: 'valid' | 'invalid' | 'unknown';
  /** The protected header of a JWS, or the Signature-Input of an HTTP message, decoded. */
  header?: JsonObject;
  key?: JsonObject;
  /** The signature base of an HTTP message, or the canonical text of a card. */
  text?: string;
  /** The protected header as it was sent, which a JWS signs along with the text. */
  encodedHeader?: string;
  failure?: { step: string; reason: string };
  /** What the checks hold against this very signature. A finding names only the first message with its cause. */
  objections?: { check: string; message: string }[];
}

/** What only the viewer shows of a run. */
export interface RunDetail {
  facts: FactLine[];
  /** Absent where they were not read before the redaction, after which none would verify. */
  signatures?: ReportedSignature[];
  screenshots: Screenshot[];
}

export interface FactCell {
  name: string;
  text: string;
  /** Where in the message it stands. */
  pointers: string[];
}

/** What one message says about the purchase, as a person reads it. */
export interface FactLine {
  exchange: number;
  side: Side;
  cells: FactCell[];
}

export type FailOn = 'warning' | 'untested';
