import type { CheckResult, CheckStatus } from '../../core/check/judge.ts';
import { lastStep, type RunReport } from '../../report/model/report.ts';

/** All that is kept of the journeys. It does not grow with their number. */
export interface Tally {
  journeys: number;
  failed: number;
  steps: number;
  /** Those that passed without reaching their end, and why the first did. */
  cutShort: number;
  firstCut?: string;
  checks: Map<string, CheckResult>;
  /** Those of the faults that are always on which took effect. */
  effective: Set<string>;
}

const TELLING: CheckStatus[] = ['inapplicable', 'untested', 'passed', 'warned', 'failed'];

/** A check that threw in one journey is not made good by passing in the others. */
function weightOf({ status, crashed }: CheckResult): number {
  return crashed ? TELLING.length : TELLING.indexOf(status);
}

export function emptyTally(): Tally {
  return { journeys: 0, failed: 0, steps: 0, cutShort: 0, checks: new Map(), effective: new Set() };
}

export function count(tally: Tally, run: RunReport, failed: boolean, always: readonly string[]): void {
  tally.journeys += 1;
  tally.failed += Number(failed);
  tally.steps += run.steps.filter(({ status }) => status !== 'skipped').length;
  for (const { fault } of run.injections) if (always.includes(fault)) tally.effective.add(fault);
  if (failed) return;
  const last = lastStep(run);
  if (last || run.steps.length === 0) {
    tally.cutShort += 1;
    tally.firstCut ??= last ? `${last.title}: ${last.message}` : run.untested?.reason;
  }
  for (const result of run.checks) {
    const before = tally.checks.get(result.id);
    if (!before || weightOf(result) > weightOf(before)) tally.checks.set(result.id, result);
  }
}
