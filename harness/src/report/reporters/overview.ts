import type { CheckStatus, Finding } from '../../core/check/judge.ts';
import type { Party, Sender } from '../../core/parties.ts';
import { isExpected, otherFailures, type Report, type RunReport } from '../model/report.ts';
import type { Rules } from '../model/rules.ts';
import { causesOf } from '../verdict/causes.ts';
import { tallyOf } from '../verdict/statuses.ts';

/** `caught`: the run expected findings, and had just those. */
export type RunStatus = 'failed' | 'warned' | 'untested' | 'caught' | 'passed';

export interface RunEntry extends Pick<RunReport, 'name' | 'scenario' | 'durationMs' | 'faults'> {
  status: RunStatus;
  findings: Pick<Finding, 'check' | 'culprit' | 'message' | 'from' | 'to'>[];
  /** The ids of the handoffs that it used, and of those that broke. */
  handoffs: string[];
  broken: string[];
  reason?: string;
}

/** The calls of one party to another, with their answers. */
export interface Handoff {
  id: string;
  from: Sender;
  to: Sender;
  protocols: string[];
  exchanges: number;
  errors: number;
  warnings: number;
  caught: number;
}

export interface CheckEntry {
  id: string;
  protocol: string;
  status: Exclude<CheckStatus, 'inapplicable'>;
  reason?: string;
}

/** All that the first page of the viewer shows. A run is named by its place in `runs`. */
export interface Overview extends Pick<Report, 'ok' | 'environment' | 'durationMs' | 'found'> {
  audit?: RunReport['audit'];
  problems: string[];
  causes: { finding: Finding; run: number; place: number }[];
  handoffs: Handoff[];
  checks: CheckEntry[];
  runs: RunEntry[];
  rules: Rules;
}

/** These are listed even without traffic, so that a gap shows. */
export const MAIN_HANDOFFS: readonly [Party, Party][] = [
  ['assistant', 'page'],
  ['page', 'checkout'],
  ['assistant', 'agent'],
  ['agent', 'checkout'],
  ['assistant', 'checkout'],
];

const idOf = ({ from, to }: Pick<Handoff, 'from' | 'to'>): string => `${from}-${to}`;

function callOf({ from, to, side }: Finding): Pick<Handoff, 'from' | 'to'> {
  return side === 'request' ? { from, to } : { from: to, to: from };
}

function statusOf(run: RunReport): RunStatus {
  if (!run.ok) return 'failed';
  if (run.findings.some((finding) => !isExpected(run, finding))) return 'warned';
  if (run.untested) return 'untested';
  return run.expected.length > 0 ? 'caught' : 'passed';
}

function entryOf(run: RunReport): RunEntry {
  const { name, scenario, durationMs, faults, findings, exchanges, untested } = run;
  return {
    ...{ name, scenario, durationMs, faults, status: statusOf(run), reason: untested?.reason },
    findings: findings.map(({ check, culprit, message, from, to }) => ({ check, culprit, message, from, to })),
    handoffs: [...new Set(exchanges.map(idOf))],
    broken: findings.map((finding) => idOf(callOf(finding))),
  };
}

function handoffsOf(runs: readonly RunReport[], causes: Overview['causes']): Handoff[] {
  const handoffs = new Map<string, Handoff>();
  function between({ from, to }: Pick<Handoff, 'from' | 'to'>): Handoff {
    const id = idOf({ from, to });
    const handoff = handoffs.get(id) ?? {
      id,
      from,
      to,
      protocols: [],
      exchanges: 0,
      errors: 0,
      warnings: 0,
      caught: 0,
    };
    handoffs.set(id, handoff);
    return handoff;
  }
  for (const [from, to] of MAIN_HANDOFFS) between({ from, to });
  for (const run of runs) {
    for (const exchange of run.exchanges) {
      const handoff = between(exchange);
      handoff.exchanges += 1;
      if (!handoff.protocols.includes(exchange.protocol)) handoff.protocols.push(exchange.protocol);
    }
    for (const finding of run.findings) if (isExpected(run, finding)) between(callOf(finding)).caught += 1;
  }
  for (const { finding } of causes) between(callOf(finding))[finding.level === 'error' ? 'errors' : 'warnings'] += 1;
  return [...handoffs.values()];
}

function checksOf(report: Report): CheckEntry[] {
  const { runs } = report;
  const reasons = new Map(
    runs.flatMap(({ checks }) => checks.flatMap(({ id, reason }) => (reason ? [[id, reason]] : []))),
  );
  const tally = tallyOf(report);
  return (['failed', 'warned', 'untested', 'passed'] as const).flatMap((status) =>
    tally.flatMap(({ name: protocol, ids }) =>
      ids[status].map((id) => ({ id, protocol, status, reason: status === 'untested' ? reasons.get(id) : undefined })),
    ),
  );
}

export function overviewOf(report: Report, rules: Rules): Overview {
  const { ok, environment, durationMs, found, obstacle, runs } = report;
  const causes = causesOf(runs).map(({ finding, run }) => ({
    finding,
    run: runs.indexOf(run),
    place: run.findings.findIndex(
      ({ check, cause, level }) => check === finding.check && cause === finding.cause && level === finding.level,
    ),
  }));
  const failures = otherFailures(report).map(({ message }) => message);
  return {
    ...{ ok, environment, durationMs, found, causes, rules },
    problems: [...new Set([...(obstacle ? [obstacle] : []), ...failures])],
    audit: runs.find(({ audit }) => audit)?.audit,
    handoffs: handoffsOf(runs, causes),
    checks: checksOf(report),
    runs: runs.map(entryOf),
  };
}
