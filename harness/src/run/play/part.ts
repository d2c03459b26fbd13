import type { OwnCheck } from '../../core/check/check.ts';
import { type Finding, judge } from '../../core/check/judge.ts';
import type { Trace } from '../../core/trace/trace.ts';
import { withConsequences } from '../../report/model/report.ts';
import { keyOf } from '../../report/verdict/causes.ts';
import type { Part, Step } from '../scenario/load.ts';
import { SELF_CONTAINED } from '../scenario/step-kinds.ts';

/** These are fetched once, by whichever step needs them first. */
const DOCUMENT = /profile$|^card$/;

/** Whether the step at this place is the part's own, or on the way to it. */
export function isPlayed({ step }: Part, steps: readonly Step[], place: number): boolean {
  return place === step || (place < step && !SELF_CONTAINED.some((kind) => kind === steps[place]?.kind));
}

/** The cases that the step at this place tries, if not all. */
export function casesAt({ step, cases }: Part, place: number): readonly number[] | undefined {
  return place === step ? cases : [];
}

/** What a run of only that part would have recorded. */
function traceOf(part: Part, steps: readonly Step[], trace: Trace): Trace {
  const exchanges = trace.exchanges.filter(({ step = 0, cases = [], operation }) => {
    const wanted = casesAt(part, step) ?? cases;
    return DOCUMENT.test(operation) || (isPlayed(part, steps, step) && cases.every((one) => wanted.includes(one)));
  });
  return { ...trace, exchanges };
}

/**
 * The smallest part of a probe that gives a finding: its case, or else its step. The check is asked again without the
 * other exchanges, since a finding may rest on several cases.
 */
export async function partFor(
  finding: Finding,
  steps: readonly Step[],
  trace: Trace,
  checks: readonly OwnCheck[],
): Promise<Part | undefined> {
  const { step, cases = [] } = trace.exchanges.find(({ id }) => id === finding.exchange) ?? {};
  if (step === undefined) return undefined;
  const hasCases = trace.exchanges.some((one) => one.step === step && one.cases);
  const own = checks.filter(({ id }) => id === finding.check);
  for (const part of [...(hasCases ? [{ step, cases }] : []), ...(steps.length > 1 ? [{ step }] : [])]) {
    const { findings } = await judge(traceOf(part, steps, trace), own);
    if (findings.flatMap(withConsequences).some((one) => keyOf(one) === keyOf(finding))) return part;
  }
  return undefined;
}

/** The options of `check` that name a part. */
export function flagsFor({ step, cases }: Part): string[] {
  return ['--step', String(step + 1), ...(cases ? ['--case', cases.join() || '0'] : [])];
}
