import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import type { Fault, Rule } from '../../faults/fault.ts';
import type { Trace } from '../../trace/trace.ts';
import type { Check, CheckId, Verdict } from '../check.ts';

/** A fault of the business, which shows in one of the probes under `scenarios/conformance/ucp/`. */
interface BusinessFault extends Pick<Fault, 'id' | 'summary'>, Partial<Rule> {
  probe: string;
  /** Further rules, for a fault that touches several exchanges. */
  also?: readonly Rule[];
}

/** `undefined` or `false` where the rule has nothing to say. */
export type Opinion = Verdict | undefined | false | readonly Opinion[];

interface BusinessRule<Occasion> extends Omit<Check, 'judge' | 'faults'> {
  /** The first release that has the rule. The default is the base release. */
  since?: string;
  /** The occasions on which the rule may apply: a reading that checks share, so that a trace is searched once. */
  each(trace: Trace): readonly Occasion[];
  judge(occasion: Occasion, trace: Trace): Opinion;
  fault: BusinessFault;
}

export const EVERY_RELEASE = '2026-01-11';

/** What can make the amounts or the lines of one answer disagree with each other, or with another answer. */
export const AFTER_AMOUNTS: readonly CheckId[] = [
  'ucp/release-shape',
  'ucp/response-schema',
  'ucp/totals-add-up',
  'handoff/total-preserved',
  'handoff/price-preserved',
  'handoff/items-preserved',
  'handoff/currency-preserved',
  'handoff/approved-amount-kept',
  'handoff/one-order-per-approval',
];

function* verdictsIn(opinion: Opinion): Iterable<Verdict> {
  if (!opinion) return;
  if ('kind' in opinion) yield opinion;
  else for (const one of opinion) yield* verdictsIn(one);
}

/** A rule on a business, with the fault that proves it. */
export function businessCheck<Occasion extends { release: string }>(definition: BusinessRule<Occasion>): Check {
  const { since = UCP_VERSION, each, judge, fault, ...about } = definition;
  const { id, summary, probe, also = [], ...rule } = fault;
  const rules = [{ ...rule, on: { to: 'checkout' as const, ...rule.on } }, ...also];
  return {
    ...about,
    *judge(trace) {
      for (const occasion of each(trace)) if (occasion.release >= since) yield* verdictsIn(judge(occasion, trace));
    },
    faults: [{ id, summary, culprit: 'checkout', scenario: `conformance/ucp/${probe}`, rules }],
  };
}
