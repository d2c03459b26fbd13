import type { Finding } from '../../core/check/judge.ts';
import { grouped } from '../../core/trace/lookup.ts';
import {
  failedStep,
  isExplained,
  resultsIn,
  rootsOf,
  type ShownFinding,
  type ShownResult,
  shownFinding,
} from '../detail/standing.ts';
import type { AuditTable } from '../model/audit.ts';
import { amended, isExpected, type Report, type RunReport } from '../model/report.ts';
import type { Rules } from '../model/rules.ts';
import { causesOf } from '../verdict/causes.ts';
import { statusesOf, tallyOf } from '../verdict/statuses.ts';
import { untestedOf } from '../verdict/untested.ts';
import { type Handoff, handoffsOf } from './handoffs.ts';
import { leftOpenLines } from './left-open.ts';
import { type Gap, gapsOf } from './settings.ts';

/**
 * `caught`: the run expected findings, and had just those. `partial`: it left a check untested that no other run
 * tested. `inapplicable`: it needs something that the target does not offer.
 */
export type RunStatus = ShownResult['status'] | 'partial' | 'caught' | 'inapplicable';

export interface RunEntry extends Pick<RunReport, 'name' | 'scenario' | 'durationMs' | 'faults'> {
  status: RunStatus;
  /** As `rootsOf` lists them. `cause` is a place in `causes`, which an expected one does not have. */
  findings: (Pick<ShownFinding, 'check' | 'culprit' | 'message' | 'status'> & { cause?: number; led: string[] })[];
  /** Why it failed or was not played, apart from its findings. */
  reasons: string[];
}

export interface CauseEntry {
  /** With its occurrences and consequences in all runs. */
  finding: ShownFinding;
  /** The shortest first. */
  runs: number[];
}

export interface CheckEntry extends ShownResult {
  protocol: string;
  /** Those in which it has this status. */
  runs: number[];
}

/** All that the first page of the viewer shows. A run is named by its place in `runs`. */
export interface Overview
  extends Pick<Report, 'ok' | 'environment' | 'durationMs' | 'found' | 'obstacle' | 'cases' | 'journeys'> {
  /** The runs are probes or recordings, which are only a means to the findings. */
  probing: boolean;
  audit?: { table: AuditTable; run: number };
  problems: { message: string; run?: number }[];
  leftOpen: string[];
  /** What to fix, and after it what the baseline accepts. */
  causes: CauseEntry[];
  untested: Gap[];
  handoffs: Handoff[];
  /** The names under which the checks are counted. */
  protocols: string[];
  checks: CheckEntry[];
  runs: RunEntry[];
  rules: Rules;
}

function keyOf({ check, level, culprit, cause, status }: ShownFinding): string {
  return [check, level, culprit, cause, status].join(' ');
}

function causeEntries(runs: readonly RunReport[], accepted: boolean): CauseEntry[] {
  const own = accepted ? runs.map((run) => amended(run, { findings: run.known ?? [] })) : runs;
  const places = new Map(own.map((run, place) => [run, place]));
  return causesOf(own).map((cause) => ({
    finding: shownFinding(cause.finding, accepted),
    runs: [...new Set(cause.runs)].flatMap((run) => places.get(run) ?? []),
  }));
}

function checksOf(report: Report): CheckEntry[] {
  const results = report.runs.flatMap((run, place) =>
    run.ok && run.expected.length > 0 ? [] : resultsIn(run).map(({ id, status }) => ({ id, status, place })),
  );
  const byStatus = grouped(results, ({ id, status }) => `${id} ${status}`);
  const runsOf = (id: string, status: string): number[] =>
    byStatus.get(`${id} ${status}`)?.map(({ place }) => place) ?? [];
  const reasons = new Map(statusesOf(report.runs).map(({ id, reason }) => [id, reason]));
  const tally = tallyOf(report);
  return (['failed', 'warned', 'accepted', 'untested', 'passed'] as const).flatMap((status) =>
    tally.flatMap(({ name: protocol, ids }) =>
      ids[status].map((id) => ({ id, protocol, status, reason: reasons.get(id), runs: runsOf(id, status) })),
    ),
  );
}

function statusOf(run: RunReport, partial: boolean): RunStatus {
  if (!run.ok) return 'failed';
  if (run.findings.some((finding) => !isExpected(run, finding))) return 'warned';
  if (run.untested) return run.untested.offered ? 'untested' : 'inapplicable';
  if (run.expected.length > 0) return 'caught';
  if (run.known?.length) return 'accepted';
  if (run.steps.length === 0 && resultsIn(run).length === 0) return 'untested';
  return partial ? 'partial' : 'passed';
}

function failuresOf(run: RunReport, explainedToo: boolean): string[] {
  const step = failedStep(run);
  const shown = step && (explainedToo || !isExplained(run, step));
  return [...(shown ? [`${step.title}: ${step.message}`] : []), ...run.problems];
}

function entryOf(run: RunReport, partial: boolean, causes: ReadonlyMap<string, number>): RunEntry {
  const { name, scenario, durationMs, faults, untested } = run;
  const idsOf = (findings: Finding[]): string[] => findings.map(({ check }) => check);
  return {
    ...{ name, scenario, durationMs, faults, status: statusOf(run, partial) },
    reasons: [...failuresOf(run, true), ...(untested ? [untested.reason] : [])],
    findings: rootsOf(run).map((finding) => {
      const { check, culprit, message, status, consequences } = finding;
      const cause = isExpected(run, finding) ? undefined : causes.get(keyOf(finding));
      return { check, culprit, message, status, cause, led: idsOf(consequences) };
    }),
  };
}

export function overviewOf(report: Report, rules: Rules): Overview {
  const { ok, environment, durationMs, found, obstacle, cases, journeys, runs, problems = [], protocols = {} } = report;
  const causes = [...causeEntries(runs, false), ...causeEntries(runs, true)];
  const places = new Map(causes.map(({ finding }, place) => [keyOf(finding), place]));
  const checks = checksOf(report);
  const partial = new Set(checks.flatMap((check) => (check.status === 'untested' ? check.runs : [])));
  const ofRuns = runs.flatMap((run, place) => failuresOf(run, false).map((message) => ({ message, run: place })));
  const withChecks = Object.entries(protocols).flatMap(([id, title]) =>
    Object.keys(rules).some((check) => check.startsWith(`${id}/`)) ? title : [],
  );
  const once = grouped(ofRuns, ({ message, run }) => `${runs[run]?.name} ${message}`);
  return {
    ...{ ok, environment, durationMs, found, obstacle, cases, journeys, causes, checks, rules },
    probing: !cases && runs.every(({ probing, scenario }) => probing || scenario === undefined),
    problems: [...problems.map((message) => ({ message })), ...[...once.values()].flatMap(([first]) => first ?? [])],
    leftOpen: leftOpenLines(report.leftOpen).map((line) => line.replace(/^! /, '')),
    audit: runs.flatMap(({ audit }, run) => (audit ? { table: audit, run } : []))[0],
    untested: gapsOf(untestedOf(runs)),
    handoffs: handoffsOf(runs, causes),
    protocols: [...new Set([...withChecks, ...checks.map(({ protocol }) => protocol)])],
    runs: runs.map((run, place) => entryOf(run, partial.has(place), places)),
  };
}
