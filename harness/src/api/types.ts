import type { OwnCheck } from '../core/check/check.ts';
import type { Judgement } from '../core/check/judge.ts';
import type { OwnFault } from '../core/faults/fault.ts';
import type { Swappable } from '../core/parties.ts';
import type { Trace } from '../core/trace/trace.ts';

/** `page`, `agent` and `checkout` name your parties, in place of ours. They win over the config's. */
export interface SeamlineOptions extends Partial<Record<Swappable, string>> {
  /** The default is `seamline.yaml`, if there is one. */
  config?: string;
  allowOrders?: boolean;
  /** Of our shop. */
  currency?: string;
  /** By id, or written out. */
  faults?: readonly (string | OwnFault)[];
  /** Run beside the bundled checks. */
  checks?: readonly OwnCheck[];
  seed?: number;
  /** The longest wait for any answer, in milliseconds. */
  timeout?: number;
}

/** Further keys of a scenario step, such as `confirm`, `pay` or `expect`. */
export type StepKeys = Record<string, unknown> & { confirm?: 'approve' | 'decline' };

/** A running testbed. Each action is a scenario step: it resolves to the step's result, and rejects if that fails. */
export interface Seamline {
  urls: Record<Swappable, string>;
  open(pathOrUrl: string): Promise<{ tools: string[] }>;
  callTool<Result = unknown>(name: string, input?: object, keys?: StepKeys): Promise<Result>;
  sendToAgent<Result = unknown>(operation: string, body?: object, keys?: StepKeys): Promise<Result>;
  callCheckout<Result = unknown>(operation: string, body?: object, keys?: StepKeys): Promise<Result>;
  /** Any step, written as in a scenario. */
  step<Result = unknown>(step: object): Promise<Result>;
  /** The steps of a scenario file, or of a bundled one. */
  play(scenario: string): Promise<void>;
  /** What has been recorded so far, secrets included. */
  trace(): Trace;
  /** The checks' verdicts on that, under the config's levels and baseline, and without secrets. */
  judge(): Promise<Judgement>;
  /** Rejects if a finding is an error, a check crashed, nothing was judged, or one of `faults` never took effect. */
  assertHeld(): Promise<void>;
  close(): Promise<void>;
}
