import { isExpected, lastStep, type RunReport } from './report.ts';
import type { FailOn } from './run-report.ts';

type Judged = Pick<RunReport, 'findings' | 'known' | 'expected' | 'steps' | 'problems' | 'probing'>;

export function isOk(run: Judged, failOn: readonly FailOn[] = []): boolean {
  // A scenario that states its findings allows no others.
  const strict = run.expected.length > 0;
  const unexpected = run.findings.filter((finding) => !isExpected(run, finding));
  const failing = unexpected.some(({ level }) => level === 'error' || strict || failOn.includes('warning'));
  // An error that was foreseen may well cut the journey short. After a warning, only the assistant may end it.
  const accepted = [...run.findings.filter((finding) => isExpected(run, finding)), ...(run.known ?? [])];
  const foreseen = accepted.some(({ level }) => level === 'error');
  const ending = lastStep(run)?.status;
  const finished =
    run.probing ||
    ending === undefined ||
    ending === 'untested' ||
    ending === 'handed-over' ||
    (ending === 'stopped' && (strict || foreseen)) ||
    (ending === 'failed' && foreseen);
  return Boolean(finished) && !failing && run.problems.length === 0;
}
