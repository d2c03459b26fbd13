import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import type { Check, Verdict } from '../../core/check/check.ts';
import type { Fault, Rule } from '../../core/faults/fault.ts';
import { inside, type Located } from '../../core/trace/message.ts';
import type { Trace } from '../../core/trace/trace.ts';

/** A fault of the business, which shows in one of the probes under `scenarios/conformance/ucp/`. */
interface BusinessFault extends Pick<Fault, 'id' | 'summary' | 'alsoBreaks'>, Partial<Rule> {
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

function* verdictsIn(opinion: Opinion): Iterable<Verdict> {
  if (!opinion) return;
  if ('kind' in opinion) yield opinion;
  else for (const one of opinion) yield* verdictsIn(one);
}

interface Compared {
  release: string;
  resource?: Located;
  /** An earlier answer that the occasion is held against. */
  before?: { resource: Located };
  twin?: { resource: Located };
}

/** A failure at a member of a resource also rests on that member of the answer that it is held against. */
function grounded(verdict: Verdict, { resource, before, twin }: Compared): Verdict {
  const earlier = (twin ?? before)?.resource;
  if (verdict.kind !== 'fail' || !earlier || verdict.place.exchange !== resource?.exchange) return verdict;
  const member = verdict.place.path.slice(resource.path.length);
  return member.length > 0
    ? { ...verdict, grounds: [...(verdict.grounds ?? []), inside(earlier, ...member)] }
    : verdict;
}

/** A rule on a business, with the fault that proves it. */
export function businessCheck<Occasion extends Compared>(definition: BusinessRule<Occasion>): Check {
  const { since = UCP_VERSION, each, judge, fault, ...about } = definition;
  const { id, summary, probe, alsoBreaks, also = [], ...rule } = fault;
  const rules = [{ ...rule, on: { to: 'checkout' as const, ...rule.on } }, ...also];
  return {
    ...about,
    *judge(trace) {
      for (const occasion of each(trace)) {
        if (occasion.release < since) continue;
        for (const verdict of verdictsIn(judge(occasion, trace))) yield grounded(verdict, occasion);
      }
    },
    faults: [{ id, summary, culprit: 'checkout', scenario: `conformance/ucp/${probe}`, alsoBreaks, rules }],
  };
}
