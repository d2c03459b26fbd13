import type { Level } from '../checks/check.ts';
import type { CheckResult, Finding } from '../checks/judge.ts';
import { isOk } from './outcome.ts';
import { amended, isExpected, type RunReport } from './report.ts';
import type { FailOn } from './run-report.ts';

/** What a team has decided to accept. It changes how findings count, and never what the checks saw. */
export interface Policy {
  levels?: Readonly<Record<string, Level | 'off'>>;
  /** Whether the baseline lists a finding. */
  isKnown?(finding: Finding): boolean;
  failOn?: readonly FailOn[];
}

/** A root that no longer counts must not hide what is folded under it, so such consequences become roots. */
function reweighed(finding: Finding, policy: Policy): Finding[] {
  const level = policy.levels?.[finding.check] ?? finding.level;
  const inner = finding.consequences.flatMap((one) => reweighed(one, policy));
  if (level === 'off') return inner;
  const outweighs = (one: Finding): boolean =>
    policy.isKnown?.(finding) ? !policy.isKnown(one) : level === 'warning' && one.level === 'error';
  return [{ ...finding, level, consequences: inner.filter((one) => !outweighs(one)) }, ...inner.filter(outweighs)];
}

function restated(result: CheckResult, { levels }: Policy): CheckResult[] {
  const level = levels?.[result.id];
  if (level === 'off') return [];
  const raised = result.status === 'failed' || result.status === 'warned';
  return [level && raised ? { ...result, status: level === 'error' ? 'failed' : 'warned' } : result];
}

export function underPolicy(run: RunReport, policy: Policy): RunReport {
  if (!policy.levels && !policy.isKnown) return run;
  const roots = run.findings.flatMap((finding) => reweighed(finding, policy));
  const known = roots.filter((root) => policy.isKnown?.(root) && !isExpected(run, root));
  const findings = roots.filter((root) => !known.includes(root));
  const next = amended(run, { findings, known, checks: run.checks.flatMap((result) => restated(result, policy)) });
  return amended(next, { ok: isOk(next, policy.failOn) });
}
