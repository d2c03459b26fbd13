import { UCP_VERSION } from '@seamline/protocols/ucp/names';
import { PASS, type Verdict } from '../core/check/check.ts';
import { inside, type Located } from '../core/trace/message.ts';
import type { Trace } from '../core/trace/trace.ts';
import { hiddenHop } from './readings/deal/hidden-hop.ts';

/** `undefined` or `false` where the rule does not apply. */
type Verdicts = Verdict | undefined | false | readonly Verdicts[];

/** Whatever a rule is applied to. These members are read if it has them. */
type Occasion = object & {
  /** Its release of UCP. */
  release?: string;
  resource?: Located;
  /** An earlier answer that it is compared with. */
  before?: { resource: Located };
  twin?: { resource: Located };
};

type Judge = (trace: Trace) => Iterable<Verdict>;
type Reading<One> = (trace: Trace) => Iterable<One>;
type JudgeOne<One> = (occasion: One, trace: Trace) => Verdicts;

export const EVERY_RELEASE = '2026-01-11';
export const AUGUST = '2026-08-25';

function flattened(verdicts: Verdicts, all: Verdict[] = []): Verdict[] {
  if (!verdicts) return all;
  // No compiler has seen a team's check, which may return its condition.
  if (typeof verdicts !== 'object')
    throw new TypeError(
      `The function in onEach returned ${JSON.stringify(verdicts)}, which is no verdict. Return holds(condition, place, message).`,
    );
  if ('kind' in verdicts) all.push(verdicts);
  else for (const one of verdicts) flattened(one, all);
  return all;
}

/** A failure at a member of a resource also rests on that member of the answer that it is compared with. */
function grounded(verdict: Verdict, occasion: Occasion): Verdict {
  if (verdict.kind !== 'fail') return verdict;
  const { resource, before, twin } = occasion;
  const earlier = (twin ?? before)?.resource;
  if (!earlier || verdict.place.exchange !== resource?.exchange) return verdict;
  const member = verdict.place.path.slice(resource.path.length);
  if (member.length === 0) return verdict;
  return { ...verdict, grounds: [...(verdict.grounds ?? []), inside(earlier, ...member)] };
}

/** A rule on a business is broken in a checkout that an agent shows, so either of them may have done it. */
function hedged(verdict: Verdict, { resource }: Occasion, trace: Trace): Verdict {
  if (verdict.kind !== 'fail' || verdict.culprit || resource?.exchange.to !== 'agent') return verdict;
  const note = verdict.place.exchange === resource.exchange && hiddenHop(trace, verdict.place);
  return note ? { ...verdict, message: `${verdict.message} ${note}` } : verdict;
}

/** As `onEach`, for a rule that came with this release of UCP. */
export function onEachSince<One extends Occasion>(since: string, reading: Reading<One>, judge: JudgeOne<One>): Judge {
  return function* (trace) {
    let passed = false;
    for (const occasion of reading(trace)) {
      if (occasion.release !== undefined && occasion.release < since) continue;
      const verdicts = judge(occasion, trace);
      if (!verdicts) continue;
      for (const verdict of flattened(verdicts)) {
        // One pass says as much as a thousand.
        if (verdict !== PASS || !passed) yield hedged(grounded(verdict, occasion), occasion, trace);
        passed ||= verdict === PASS;
      }
    }
  };
}

/** Judges each occasion that a reading finds, except those in a release of UCP before the base one. */
export function onEach<One extends Occasion>(reading: Reading<One>, judge: JudgeOne<One>): Judge {
  return onEachSince(UCP_VERSION, reading, judge);
}
