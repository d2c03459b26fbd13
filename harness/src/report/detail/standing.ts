import type { CheckResult, CheckStatus, Finding } from '../../core/check/judge.ts';
import type { StepReport } from '../model/parts.ts';
import { isExpected, lastStep, type RunReport, withConsequences } from '../model/report.ts';

/** `accepted`: the baseline lists it. */
export type FindingStatus = 'failed' | 'warned' | 'accepted';

export interface ShownFinding extends Finding {
  status: FindingStatus;
  consequences: ShownFinding[];
}

export interface ShownResult extends Omit<CheckResult, 'status'> {
  status: Exclude<CheckStatus, 'inapplicable'> | 'accepted';
}

export function shownFinding(finding: Finding, accepted: boolean): ShownFinding {
  const status = accepted ? 'accepted' : finding.level === 'error' ? 'failed' : 'warned';
  return { ...finding, status, consequences: finding.consequences.map((one) => shownFinding(one, accepted)) };
}

/** The root findings of a run, and after them those that the baseline accepts. */
export function rootsOf({ findings, known = [] }: RunReport): ShownFinding[] {
  return [...findings.map((one) => shownFinding(one, false)), ...known.map((one) => shownFinding(one, true))];
}

/** The checks that applied to a run. One is `accepted` if the baseline accepts all that it found there. */
export function resultsIn(run: RunReport): ShownResult[] {
  const findings = rootsOf(run).flatMap(withConsequences);
  return run.checks.flatMap(({ status, ...result }) => {
    if (status === 'inapplicable') return [];
    const own = findings.filter(({ check }) => check === result.id);
    return { ...result, status: own.length > 0 && own.every((one) => one.status === 'accepted') ? 'accepted' : status };
  });
}

/** The step that failed a run, such as by a missed `expect`. A probe goes on after one. */
export function failedStep(run: RunReport): StepReport | undefined {
  const step = run.ok || run.probing ? undefined : lastStep(run);
  return step?.status === 'untested' || step?.status === 'handed-over' ? undefined : step;
}

/** Whether a finding accounts for that step. None that the scenario expects excuses a missed `expect`. */
export function isExplained(run: RunReport, step: StepReport): boolean {
  return run.findings.some(
    (one) => step.status === 'stopped' || (one.level === 'error' && (step.status !== 'unmet' || !isExpected(run, one))),
  );
}
