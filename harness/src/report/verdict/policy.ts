import type { Level } from '../../core/check/check.ts';
import type { CheckResult, Finding } from '../../core/check/judge.ts';
import type { Fault } from '../../core/faults/fault.ts';
import { scenarioOf } from '../../core/faults/fault.ts';
import type { Baseline } from '../model/baseline.ts';
import type { FailOn } from '../model/parts.ts';
import { amended, isExpected, type Report, type RunReport, type Shard } from '../model/report.ts';
import { commandLine } from '../text/shell.ts';
import { knownIn, withNews } from './baseline.ts';
import { staleProblems } from './baseline-update.ts';
import { isOk, untestedProblems } from './outcome.ts';
import { ratesOf } from './pass-rate.ts';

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

/** A saved run under a `--fail-on` that it may not have been run with. What has failed stays failed. */
export function stricter(run: RunReport, failOn: readonly FailOn[]): RunReport {
  const problems = [...new Set([...run.problems, ...untestedProblems(run, failOn)])];
  const warned = failOn.includes('warning') && run.findings.some((finding) => !isExpected(run, finding));
  return amended(run, { problems, ok: run.ok && !warned && problems.length === 0 });
}

const MOST_AIMS = 12;

/** No other scenario helps a fault that is aimed at the wrong thing. */
function adviceFor(idle: Pick<Fault, 'id' | 'scenario'>, runs: readonly RunReport[]): string {
  const exchanges = runs.flatMap((run) => run.exchanges);
  const seen = [...new Set(exchanges.map(({ from, to, operation }) => `${from}-${to}:${operation}`))];
  const hasHop = (hop: string): boolean => seen.some((one) => one.startsWith(`${hop}:`));
  if (idle.id.includes(':agent-checkout') && hasHop('assistant-agent') && !hasHop('agent-checkout'))
    return 'No call from the agent to its checkout was seen. Point the agent at a port under "taps" in the config.';
  if (idle.id.includes(':') && seen.length > 0)
    return `Aim it at one of these: ${seen.slice(0, MOST_AIMS).join(', ')}${seen.length > MOST_AIMS ? ', …' : '.'}`;
  return `Try: ${commandLine('run', scenarioOf(idle), '--fault', idle.id)}`;
}

/** Names a fault that was asked for and hit nothing. A pass would suggest that it had been withstood. */
export function idleFault(
  faults: readonly Pick<Fault, 'id' | 'scenario'>[],
  runs: readonly RunReport[],
): string | undefined {
  const idle = faults.find(({ id }) => !runs.some(({ injections }) => injections.some(({ fault }) => fault === id)));
  if (!idle) return undefined;
  return `The fault ${idle.id} never took effect here. ${adviceFor(idle, runs)}`;
}

type Batch = Pick<Report, 'runs' | 'passRate' | 'problems' | 'interruption' | 'shard'>;
type WholeRun = Pick<Shard, 'baseline' | 'faults'>;

/** Adds what only all the runs together can show: stale entries of the baseline, and faults that hit nothing. */
export function withWholeRun<Given extends Batch>(batch: Given, { baseline, faults = [] }: WholeRun): Given {
  if (batch.interruption) return batch;
  const passed = ratesOf(batch).every(({ met }) => met);
  return {
    ...batch,
    ...(baseline && { problems: [...(batch.problems ?? []), ...staleProblems(baseline, batch.runs)] }),
    interruption: passed ? idleFault(faults, batch.runs) : undefined,
  };
}

/** Takes the `accepted` findings out of a batch. A shard leaves to the merge what only the whole run can show. */
export function underBaseline<Given extends Batch>(
  batch: Given,
  { accepted, failOn, ...whole }: WholeRun & { accepted?: Baseline; failOn?: readonly FailOn[] },
): Given {
  const policy = { isKnown: accepted && knownIn(accepted), failOn };
  const runs = accepted ? withNews(accepted, batch.runs).map((run) => underPolicy(run, policy)) : batch.runs;
  const { shard } = batch;
  return shard ? { ...batch, runs, shard: { ...shard, ...whole } } : withWholeRun({ ...batch, runs }, whole);
}
