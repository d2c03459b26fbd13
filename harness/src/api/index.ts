import { createBrowserPool } from '../assistant/browser/pool.ts';
import { startOn } from './seamline.ts';
import type { Seamline, SeamlineOptions } from './types.ts';

export { onEach } from '../checks/on-each.ts';
export { checkoutCalls, ucpCalls } from '../checks/readings/ucp/calls.ts';
export type { OwnCheck } from '../core/check/check.ts';
export { fail, holds, PASS, untested, type Verdict } from '../core/check/check.ts';
export type { CheckResult, Finding, Judgement } from '../core/check/judge.ts';
export type { OwnFault } from '../core/faults/fault.ts';
export type { Party } from '../core/parties.ts';
export { type Statement, statements, type UcpCall } from '../core/trace/facts.ts';
export { bodyOf, inside, type Located, locate } from '../core/trace/message.ts';
export { type Exchange, httpExchanges, type Trace, toolCalls } from '../core/trace/trace.ts';
export type { Call, CallFilter, FeedProduct, MerchantOptions, Seamline, SeamlineOptions, StepKeys } from './types.ts';

/** Starts a testbed on loopback. A browser is launched by the first action that needs one. */
export async function startSeamline(options: SeamlineOptions = {}): Promise<Seamline> {
  return startOn(options, createBrowserPool());
}
