import type { Limits } from '@seamline/protocols/ap2/limits';
import type { Decision, Exchange, Trace } from './trace.ts';

/** The last thing that the buyer answered in a page's dialog while a tool ran, up to a tick. */
export function decisionDuring(trace: Trace, call: Exchange, until = call.end): Decision | undefined {
  return trace.decisions?.findLast(({ askedBy, tick }) => askedBy === 'page' && tick > call.start && tick < until);
}

/** The last thing that the buyer told the assistant about a checkout, before a tick. */
export function decisionOn(trace: Trace, checkoutId: string | undefined, before: number): Decision | undefined {
  return trace.decisions?.findLast(
    (one) => one.askedBy === 'assistant' && !one.limits && one.checkoutId === checkoutId && one.tick < before,
  );
}

/** The limits that the buyer last gave the assistant before a tick. */
export function limitsAt(trace: Trace, before: number): Limits | undefined {
  return trace.decisions?.findLast(({ limits, tick }) => limits && tick < before)?.limits;
}
