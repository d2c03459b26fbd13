import type { Limits } from '@seamline/protocols/ap2/limits';
import { timeline, timelines } from '../../../core/trace/lookup.ts';
import { type Decision, type Exchange, type Trace, view } from '../../../core/trace/trace.ts';

const tickOf = ({ tick }: Decision): number => tick;

const indexed = view(({ decisions = [] }: Trace) => ({
  byAsker: timelines(decisions, ({ askedBy }) => askedBy, tickOf),
  byCheckout: timelines(
    decisions.filter(({ askedBy, limits }) => askedBy === 'assistant' && !limits),
    ({ checkoutId }) => checkoutId,
    tickOf,
  ),
  withLimits: timeline(
    decisions.filter(({ limits }) => limits),
    tickOf,
  ),
}));

/** The last thing that the buyer answered while an exchange was open, up to a tick. By default, in a page's dialog. */
export function decisionDuring(
  trace: Trace,
  call: Exchange,
  until = call.end,
  askedBy: Decision['askedBy'] = 'page',
): Decision | undefined {
  const last = indexed(trace).byAsker.get(askedBy)?.lastBefore(until);
  return last && last.tick > call.start ? last : undefined;
}

/** The last thing that the buyer told the assistant about a checkout, before a tick. */
export function decisionOn(trace: Trace, checkoutId: string | undefined, before: number): Decision | undefined {
  return indexed(trace).byCheckout.get(checkoutId)?.lastBefore(before);
}

/** The limits that the buyer last gave the assistant before a tick. */
export function limitsAt(trace: Trace, before: number): Limits | undefined {
  return indexed(trace).withLimits.lastBefore(before)?.limits;
}
