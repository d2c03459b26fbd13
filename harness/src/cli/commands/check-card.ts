import { pathToFileURL } from 'node:url';
import { getJson, type HttpResponse, MAX_BODY_BYTES } from '@seamline/protocols/http';
import { cardSignature, cardSignatureTyped, cardSigned } from '../../checks/a2a/card-signature.ts';
import { cardSchema } from '../../checks/a2a/schemas.ts';
import { judge } from '../../core/check/judge.ts';
import { readKeySet } from '../../core/config/keys.ts';
import { messageOf, UsageError } from '../../core/errors.ts';
import { readUserFile, shownPath } from '../../core/files/user-file.ts';
import type { HttpExchange, Trace } from '../../core/trace/trace.ts';
import { withinLimits } from '../../net/depth.ts';
import { detailOf } from '../../report/detail/detail.ts';
import { checkReport } from '../../report/reporters/check-list.ts';
import { runReport } from '../../report/run-report.ts';
import { commandLine } from '../../report/text/shell.ts';
import { CATALOGUE } from '../../setup/catalogue.ts';
import { type ConfigOptions, loadConfig } from '../../setup/config/load.ts';
import { conclude } from '../conclude.ts';
import type { JudgingOptions } from '../options.ts';
import { weighed } from '../policy.ts';

/** A file does not show where or how a card is served, so only its content is judged. */
const CHECKS = [cardSignature, cardSigned, cardSignatureTyped, cardSchema];

/** The file as text, since parsing would hide a repeated member. */
function served(path: string): HttpResponse {
  const body = readUserFile(path, MAX_BODY_BYTES);
  try {
    return withinLimits({ status: 200, headers: {}, body });
  } catch (error) {
    throw new UsageError(`${shownPath(path)} cannot be judged: its writer ${messageOf(error)}.`);
  }
}

/** Judges an Agent Card in a file. Nothing is fetched: the only keys are the pinned ones. */
export default async function checkCard(path: string, options: JudgingOptions & ConfigOptions): Promise<number> {
  const began = performance.now();
  const { pinnedKeys } = loadConfig(options);
  const exchange: HttpExchange = {
    ...{ id: 0, at: Date.now(), durationMs: 0, start: 0, end: 1 },
    ...{ kind: 'http', protocol: 'a2a', operation: 'card', from: 'assistant', to: 'agent' },
    request: getJson(pathToFileURL(path).href),
    response: served(path),
  };
  const trace: Trace = {
    exchanges: [exchange],
    readers: CATALOGUE.readers,
    published: new Map(),
    pinnedKeys: pinnedKeys ? readKeySet(pinnedKeys) : undefined,
  };
  const run = runReport({
    name: shownPath(path),
    trace,
    judgement: await judge(trace, CHECKS),
    failOn: options.failOn,
    detail: options.reporter.includes('html') ? await detailOf(trace) : undefined,
    rerun: commandLine('check', shownPath(path), ...(options.flags ?? [])),
    durationMs: Math.round(performance.now() - began),
  });
  return conclude(
    weighed({ environment: { browser: null, webmcp: null }, runs: [run] }, options),
    options,
    checkReport,
  );
}
