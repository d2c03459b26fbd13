import { NO_TRAFFIC } from '../../core/trace/trace.ts';
import { type Report, type RunReport, resultsOf } from '../../report/model/report.ts';
import { failureLines } from '../../report/reporters/failure-text.ts';
import type { ListOptions } from '../../report/reporters/list.ts';
import { untestedLines } from '../../report/reporters/untested.ts';
import { type RunRecord, runReport } from '../../report/run-report.ts';
import { counted, indent, paragraphs, printable } from '../../report/text/terminal.ts';
import type { Campaign, Result } from './campaign.ts';

/** The journeys as one run, what was left out as untested ones, and then the saved scenarios. */
export function runsOf(
  { scope, seed, faults }: Campaign,
  { tally, saved }: Result,
  { rerun, failOn }: Pick<RunRecord, 'rerun' | 'failOn'>,
): RunReport[] {
  const common = { trace: NO_TRAFFIC, seed, rerun, durationMs: 0 };
  const name = `${counted(tally.journeys, 'generated journey')}, ${counted(tally.steps, 'step')}, seed ${seed}`;
  const checks = [...tally.checks.values()];
  const cut = { reason: `${tally.cutShort} ended early, the first at ${tally.firstCut}`, offered: true };
  const gaps = [...Object.entries(scope.gaps), ...(tally.cutShort > 0 ? [['some journeys', cut] as const] : [])];
  return [
    runReport({ ...common, name, faults: [...faults], judgement: { checks, findings: [] } }),
    ...gaps.map(([part, untested]) =>
      runReport({ ...common, name: part, untested, failOn, judgement: { checks: [], findings: [] } }),
    ),
    ...saved.map(({ run }) => run),
  ];
}

/** The report for a terminal: each saved scenario under what it shows. */
export function fuzzList({ saved }: Result, report: Report, options: ListOptions): string {
  const { paint } = options;
  const [all] = report.runs;
  const failures = saved.filter(({ run }) => !run.ok).length;
  const judged = resultsOf(report.runs).flatMap(({ id, status }) => (status === 'untested' ? [] : id));
  const verdict = paint(report.ok ? 'green' : 'red', `${counted(failures, 'failure')} in ${all?.name}`);
  const detail = `(${counted(new Set(judged).size, 'check')}, ${(report.durationMs / 1000).toFixed(1)} s)`;
  return paragraphs([
    ...saved.map(({ run, yaml }) => [
      paint('bold', printable(`${run.name}, in ${counted(run.steps.length, 'step')}`)),
      ...(run.ok ? [] : indent(yaml.trimEnd().split('\n').slice(2)).map((line) => paint('dim', printable(line)))),
      ...failureLines(run, paint),
    ]),
    untestedLines(report, options),
    [`${verdict} ${paint('dim', detail)}`],
  ]);
}
