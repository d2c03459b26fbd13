import { createBrowserPool } from '../drivers/browser/pool.ts';
import { startOn } from './seamline.ts';
import type { Seamline, SeamlineOptions } from './types.ts';

export { fail, holds, PASS, untested, type Verdict } from '../checks/check.ts';
export type { CheckResult, Finding, Judgement } from '../checks/judge.ts';
export { type Statement, statements } from '../trace/facts.ts';
export { bodyOf, inside, type Located, locate } from '../trace/message.ts';
export { type Exchange, httpExchanges, type Party, type Trace, toolCalls } from '../trace/trace.ts';
export { checkoutCalls, type UcpCall, ucpCalls } from '../trace/ucp-calls.ts';
export type { OwnCheck, Seamline, SeamlineOptions, StepKeys } from './types.ts';

/** Starts a testbed on loopback. A browser is launched by the first action that needs one. */
export async function startSeamline(options: SeamlineOptions = {}): Promise<Seamline> {
  return startOn(options, createBrowserPool());
}
