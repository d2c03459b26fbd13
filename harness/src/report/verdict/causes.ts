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
  for (const { run } of troubled.map((run) => ({ run, size: run.exchanges.length })).sort((a, b) => a.size - b.size)) {
    for (const finding of run.findings.filter((one) => !isExpected(run, one))) {
      const earlier = causes.get(keyOf(finding));
      if (earlier) {
        earlier.finding = merged(earlier.finding, finding);
        earlier.runs.push(run);
      } else causes.set(keyOf(finding), { finding, run, runs: [run] });
    }
  }
  return [...causes.values()].sort(
    (a, b) =>
      harmOf(b.finding) - harmOf(a.finding) ||
      b.runs.length - a.runs.length ||
      a.finding.check.localeCompare(b.finding.check),
  );
}
