import type { Finding } from '../../core/check/judge.ts';
import { isExpected, type RunReport } from '../model/report.ts';

export interface Cause {
  finding: Finding;
  /** The run with the fewest exchanges that shows it. */
  run: RunReport;
  /** Every run that shows it. */
  runs: RunReport[];
}

/** Equal for the findings of one cause. */
export function keyOf({ check, level, culprit, cause }: Finding): string {
  return [check, level, culprit, cause].join(' ');
}

function merged(first: Finding, other: Finding): Finding {
  const known = new Set(first.consequences.map(keyOf));
  return {
    ...first,
    members: first.members && [...new Set([...first.members, ...(other.members ?? [])])],
    occurrences: first.occurrences + other.occurrences,
    consequences: [...first.consequences, ...other.consequences.filter((one) => !known.has(keyOf(one)))],
  };
}

/** An error under a rule of our own is one that costs money, identity or consent. */
function harmOf({ level, source, check }: Finding): number {
  if (level !== 'error') return 0;
  return source?.spec === 'Seamline' || check.startsWith('handoff/') ? 2 : 1;
}

/** Each unexpected finding once, with its consequences in all the runs that met it, by harm and then by reach. */
export function causesOf(runs: readonly RunReport[]): Cause[] {
  const causes = new Map<string, Cause>();
  const troubled = runs.filter((run) => run.findings.some((one) => !isExpected(run, one)));
  const reach = new Map<string, Set<string | RunReport>>();
  for (const { run } of troubled.map((run) => ({ run, size: run.exchanges.length })).sort((a, b) => a.size - b.size)) {
    const { exchanges } = run;
    for (const finding of run.findings.filter((one) => !isExpected(run, one))) {
      // Every run reads the same profile or card, and a flaw there is no wider for that.
      const { request } = exchanges.find(({ id }) => id === finding.exchange) ?? {};
      const occasion = request && 'method' in request && request.method === 'GET' ? request.url : run;
      reach.set(keyOf(finding), (reach.get(keyOf(finding)) ?? new Set()).add(occasion));
      const earlier = causes.get(keyOf(finding));
      if (earlier) {
        earlier.finding = merged(earlier.finding, finding);
        earlier.runs.push(run);
      } else causes.set(keyOf(finding), { finding, run, runs: [run] });
    }
  }
  const reachOf = ({ finding }: Cause): number => reach.get(keyOf(finding))?.size ?? 0;
  return [...causes.values()].sort(
    (a, b) =>
      harmOf(b.finding) - harmOf(a.finding) ||
      reachOf(b) - reachOf(a) ||
      a.finding.check.localeCompare(b.finding.check),
  );
}
