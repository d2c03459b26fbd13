import type { OwnCheck } from '../core/check/check.ts';
import { judge } from '../core/check/judge.ts';
import { shownPath } from '../core/files/user-file.ts';
import type { Trace } from '../core/trace/trace.ts';
import { personalDetailsIn } from '../features/recording/personal-details.ts';
import { detailOf } from '../report/detail/detail.ts';
import type { Gap } from '../report/model/parts.ts';
import { checkReport } from '../report/reporters/check-list.ts';
import { withStatus } from '../report/reporters/progress.ts';
import { runReport } from '../report/run-report.ts';
import { keepSecret } from '../report/secrets/secret.ts';
import { commandLine } from '../report/text/shell.ts';
import { conclude } from './conclude.ts';
import type { JudgingOptions } from './options.ts';
import { weighed } from './policy.ts';

/** Judges the trace that was read from a file, reports it as one run, and gives the exit code. */
export async function judgeFile(
  path: string,
  { trace, checks, untested }: { trace: Trace; checks: readonly OwnCheck[]; untested?: Gap },
  options: JudgingOptions,
): Promise<number> {
  const began = performance.now();
  const name = shownPath(path);
  const run = await withStatus(`Reading ${name}`, async (say) => {
    const counting = (check: OwnCheck, done: number): OwnCheck => ({
      ...check,
      judge(given) {
        say(`${done}/${checks.length} ${check.id}`);
        return check.judge(given);
      },
    });
    keepSecret(personalDetailsIn(trace.exchanges));
    return runReport({
      name,
      trace,
      judgement: await judge(trace, checks.map(counting)),
      untested,
      failOn: options.failOn,
      detail: options.reporter.includes('html') ? await detailOf(trace) : undefined,
      rerun: commandLine('check', name, ...(options.flags ?? [])),
      durationMs: Math.round(performance.now() - began),
    });
  });
  const outcome = weighed({ environment: { browser: null, webmcp: null }, runs: [run] }, options);
  return conclude(outcome, options, (report, shown) => checkReport(report, shown, `${name} judged`));
}
