import type { FailOn } from '../model/parts.ts';
import { isExpected, lastStep, type RunReport } from '../model/report.ts';

type Judged = Pick<RunReport, 'findings' | 'expected' | 'steps' | 'problems' | 'probing'>;

export function isOk(run: Judged, failOn: readonly FailOn[] = []): boolean {
  // A scenario that states its findings allows no others.
  const strict = run.expected.length > 0;
  const unexpected = run.findings.filter((finding) => !isExpected(run, finding));
  const failing = unexpected.some(({ level }) => level === 'error' || strict || failOn.includes('warning'));
  // An error that the scenario states may well cut the journey short. After a warning, only the assistant may end it.
  // One that a baseline accepts excuses nothing: the steps that were skipped were meant to be taken.
  const foreseen = run.findings.some((finding) => finding.level === 'error' && isExpected(run, finding));
  const ending = lastStep(run)?.status;
  const finished =
    run.probing ||
    ending === undefined ||
    ending === 'untested' ||
    ending === 'handed-over' ||
    (ending === 'stopped' && strict) ||
    (ending === 'failed' && foreseen);
  return Boolean(finished) && !failing && run.problems.length === 0;
}

/** What `--fail-on untested` holds against a run. */
export function untestedProblems(
  { checks, untested }: Pick<RunReport, 'checks' | 'untested'>,
  failOn: readonly FailOn[],
): string[] {
  if (!failOn.includes('untested')) return [];
  return [
    ...checks.filter(({ status }) => status === 'untested').map(({ id, reason }) => `${id} is untested. ${reason}`),
    ...(untested?.offered ? [`It is untested. ${untested.reason}`] : []),
  ];
}
