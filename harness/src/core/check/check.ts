import type { Fault, OwnFault } from '../faults/fault.ts';
import type { Sender } from '../parties.ts';
import type { Place } from '../trace/message.ts';
import type { Trace } from '../trace/trace.ts';

export type Level = 'error' | 'warning';
export type CheckId = `${string}/${string}`;

/** Where a rule comes from. A rule of our own says so, and is an error only where money, identity or consent is hurt. */
export type Source = { spec: string; section: string } | { spec: 'Seamline' };

export const OWN_RULE: Source = { spec: 'Seamline' };
export const ucp = (section: string): Source => ({ spec: 'UCP', section });
export const a2a = (section: string): Source => ({ spec: 'A2A', section });
export const webmcp = (section: string): Source => ({ spec: 'WebMCP', section });

/** One party's version of a fact. */
export interface FactRow {
  party: Sender | 'buyer';
  value: string;
  pointer?: string;
}

export interface Details {
  /** Defaults to whoever sent the message. */
  culprit?: Sender;
  /** Defaults to the check's. */
  level?: Level;
  /** Defaults to the check's. */
  source?: Source;
  /** Defaults to the check's. */
  advice?: string;
  /** Failures of one check with one cause are one finding. Defaults to the culprit. */
  cause?: string;
  /** Where one cause can show in any member: this one. A baseline accepts the cause only in the members that it lists. */
  member?: string;
  expected?: string;
  actual?: string;
  facts?: FactRow[];
  /** What else the verdict rests on. If another check has found one of these faulty, this finding goes under that one. */
  grounds?: readonly Place[];
  /** The message should never have been sent, so whatever else is wrong with it goes under this finding. */
  whole?: boolean;
  /** The flaw changes nothing that the message says, so no other check's finding goes under this one. */
  formal?: boolean;
}

export type Failure = { kind: 'fail'; place: Place; message: string } & Details;
export type Verdict = { kind: 'pass' } | { kind: 'untested'; reason: string; crashed?: true } | Failure;

export interface Check {
  /** Says what holds. */
  id: CheckId;
  level: Level;
  /** The rule, in a sentence. */
  rule: string;
  source: Source;
  advice: string;
  /** Where several checks fail on one message, the others explain more than this one. */
  secondary?: boolean;
  /** A pure function of the trace: one verdict for each occasion on which the rule applied. */
  judge(trace: Trace): Iterable<Verdict> | AsyncIterable<Verdict>;
  /** What proves that the check can fail. */
  faults: readonly [Fault, ...Fault[]];
}

/** A check whose descriptive members and faults are optional, as a team's own is. Its level defaults to `error`. */
export type OwnCheck = Partial<Omit<Check, 'id' | 'faults'>> &
  Pick<Check, 'judge'> & { id: string; faults?: readonly OwnFault[] };

/** A check of a catalogue. One that is a team's `own` need not have a fault. */
export type ListedCheck = Omit<Check, 'id' | 'faults'> & { id: string; faults: readonly Fault[]; own?: true };

export const PASS: Verdict = { kind: 'pass' };

export function fail(place: Place, message: string, details?: Details): Verdict {
  // No compiler has seen a team's check, which may pass a value for its place.
  if (!place?.path) throw new TypeError('A failure has no place. Give holds what inside returns, and not its value.');
  const { exchange, side, path } = place;
  return { kind: 'fail', place: { exchange, side, path }, message, ...details };
}

export function holds(condition: unknown, place: Place, message: string, details?: Details): Verdict {
  return condition ? PASS : fail(place, message, details);
}

/** `reason` says what was missing, and how to supply it. */
export function untested(reason: string): Verdict {
  return { kind: 'untested', reason };
}

/** The failures, or a pass if there are none. */
export function orPass(failures: readonly Verdict[]): readonly Verdict[] {
  return failures.length > 0 ? failures : [PASS];
}

/** A value from the traffic, short enough to quote in a message. */
export function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  // Never a part of a value: a secret that is cut short would escape redaction.
  if (text.length <= 200) return text;
  return typeof value === 'string'
    ? `a string of ${value.length} characters`
    : Array.isArray(value)
      ? 'a list'
      : 'an object';
}
