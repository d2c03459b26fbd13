import { dirname } from 'node:path';
import { firstProblem } from '@seamline/protocols/shape';
import { SetupError, UsageError } from '../../core/errors.ts';
import { shownPath } from '../../core/files/user-file.ts';
import { capturedIn, HAR } from '../../features/recording/har.ts';
import { recordedTrace } from '../../features/recording/recorded-trace.ts';
import { counted } from '../../report/text/terminal.ts';
import { judgeFile } from '../judge-file.ts';
import type { JudgingOptions } from '../options.ts';

export default async function checkHar(path: string, document: unknown, options: JudgingOptions): Promise<number> {
  const name = shownPath(path);
  const har = HAR.safeParse(document);
  if (!har.success) throw new UsageError(`${name} is not a valid HAR file. ${firstProblem(har.error)}`);
  const { trace, incomplete } = recordedTrace(capturedIn(har.data, dirname(path)), options.catalogue);
  const reason = `The recording lacks the bodies of ${counted(incomplete, 'exchange')}. Save it with its content. Attached files have to lie beside it.`;
  if (trace.exchanges.length === 0)
    throw new SetupError(incomplete > 0 ? reason : `${name} holds no UCP or A2A traffic.`);

  const untested = incomplete > 0 ? { reason, offered: true } : undefined;
  return judgeFile(path, { trace, checks: options.catalogue.checks, untested }, options);
}
