import type { CheckStatus, Finding } from '../checks/judge.ts';
import { isExpected, type RunReport, resultsOf } from './report.ts';

export interface Cause {
  finding: Finding;
  /** The run with the fewest exchanges that shows it. */
  run: RunReport;
}

function keyOf({ check, level, culprit, cause }: Finding): string {
  return [check, level, culprit, cause].join(' ');
}

function merged(first: Finding, other: Finding): Finding {
  const known = new Set(first.consequences.map(keyOf));
  return {
    ...first,
    occurrences: Math.max(first.occurrences, other.occurrences),
    consequences: [...first.consequences, ...other.consequences.filter((one) => !known.has(keyOf(one)))],
  };
}

/** Each unexpected finding once, with its consequences in all the runs that met it, and errors first. */
export function causesOf(runs: readonly RunReport[]): Cause[] {
  const causes = new Map<string, Cause>();
  const troubled = runs.filter((run) => run.findings.some((one) => !isExpected(run, one)));
  for (const { run } of troubled.map((run) => ({ run, size: run.exchanges.length })).sort((a, b) => a.size - b.size)) {
    for (const finding of run.findings.filter((one) => !isExpected(run, one))) {
      const earlier = causes.get(keyOf(finding));
      if (earlier) earlier.finding = merged(earlier.finding, finding);
      else causes.set(keyOf(finding), { finding, run });
    }
  }
  const rank = ({ finding }: Cause): string => `${finding.level} ${finding.check}`;
  return [...causes.values()].sort((a, b) => rank(a).localeCompare(rank(b)));
}

type Counted = Exclude<CheckStatus, 'inapplicable'>;

/** A check has, over all runs, the first of these that it has in any. */
const PRECEDENCE: readonly Counted[] = ['failed', 'warned', 'passed', 'untested'];
const PROTOCOLS = { webmcp: 'WebMCP', a2a: 'A2A', ucp: 'UCP', handoff: 'Handoffs' };

/** The checks of each protocol by their status. A run that has a fault switched on in order to fail is left out. */
export function tallyOf(runs: readonly RunReport[]): { name: string; ids: Record<Counted, string[]> }[] {
  const statuses = new Map<string, Counted>();
  const results = resultsOf(runs.filter(({ ok, expected }) => !ok || expected.length === 0));
  for (const wanted of PRECEDENCE) {
    for (const { id, status } of results) if (status === wanted && !statuses.has(id)) statuses.set(id, status);
  }
  return Object.entries(PROTOCOLS).flatMap(([prefix, name]) => {
    const ids: Record<Counted, string[]> = { passed: [], failed: [], warned: [], untested: [] };
    for (const [id, status] of statuses) if (id.startsWith(`${prefix}/`)) ids[status].push(id);
    return Object.values(ids).some(({ length }) => length > 0) ? [{ name, ids }] : [];
  });
}
