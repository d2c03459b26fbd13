import { dirname } from 'node:path';
import { firstProblem } from '@seamline/protocols/shape';
import { judge } from '../../core/check/judge.ts';
import { SetupError, UsageError } from '../../core/errors.ts';
import { shownPath } from '../../core/files/user-file.ts';
import { capturedIn, HAR } from '../../features/recording/har.ts';
import { personalDetailsIn } from '../../features/recording/personal-details.ts';
import { recordedTrace } from '../../features/recording/recorded-trace.ts';
import { detailOf } from '../../report/detail/detail.ts';
import { checkReport } from '../../report/reporters/check-list.ts';
import { runReport } from '../../report/run-report.ts';
import { keepSecret } from '../../report/secrets/secret.ts';
import { commandLine } from '../../report/text/shell.ts';
import { counted } from '../../report/text/terminal.ts';
import { conclude } from '../conclude.ts';
import type { JudgingOptions } from '../options.ts';
import { weighed } from '../policy.ts';

export default async function checkHar(path: string, document: unknown, options: JudgingOptions): Promise<number> {
  const began = performance.now();
  const name = shownPath(path);
  const har = HAR.safeParse(document);
  if (!har.success) throw new UsageError(`${name} is not a valid HAR file. ${firstProblem(har.error)}`);
  const { trace, incomplete } = recordedTrace(capturedIn(har.data, dirname(path)), options.catalogue);
  keepSecret(personalDetailsIn(trace.exchanges));
  const reason = `The recording lacks the bodies of ${counted(incomplete, 'exchange')}. Save it with its content. Attached files have to lie beside it.`;
  if (trace.exchanges.length === 0)
    throw new SetupError(incomplete > 0 ? reason : `${name} holds no UCP or A2A traffic.`);

  const run = runReport({
    name,
    trace,
    judgement: await judge(trace, options.catalogue.checks),
    untested: incomplete > 0 ? { reason, offered: true } : undefined,
    failOn: options.failOn,
    detail: options.reporter.includes('html') ? await detailOf(trace) : undefined,
    rerun: commandLine('check', name, ...(options.flags ?? [])),
    durationMs: Math.round(performance.now() - began),
  });
  return conclude(
    weighed({ environment: { browser: null, webmcp: null }, runs: [run] }, options),
    options,
    checkReport,
  );
}
