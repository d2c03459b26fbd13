import { parseJson } from '@seamline/protocols/json';
import { grouped } from '../../src/core/trace/lookup.ts';
import { worstOf } from '../../src/report/detail/signature-status.ts';
import { failedStep, isExplained, rootsOf, type ShownFinding } from '../../src/report/detail/standing.ts';
import { type ReportedExchange, type RunReport, withConsequences } from '../../src/report/model/report.ts';
import type { Tone } from '../ui/badge.tsx';
import { jsonLines } from '../ui/json-lines.ts';
import { toneOf } from '../ui/status.tsx';
import { bodyTexts } from './body-text.ts';
import { type Half, keyOf } from './selection.ts';

/** What a finding, or the step that failed the run, says about one message. */
export interface Remark
  extends Half,
    Pick<ShownFinding, 'status' | 'message' | 'pointer' | 'expected' | 'actual' | 'facts'> {
  check?: string;
  /** It is no consequence of another. */
  root: boolean;
}

/** By the `keyOf` the message that they are about. */
export type Remarks = ReadonlyMap<string, Remark[]>;

/** The answer that a step read. Before it may come discovery, and after it a webhook or a look at the page's tools. */
export function answerTo({ exchanges }: RunReport, step: number): ReportedExchange | undefined {
  const own = exchanges.filter((one) => one.step === step && one.parent === undefined);
  return own.findLast(({ from, kind }) => from === 'assistant' && kind !== 'tools') ?? own.at(-1);
}

export function lastHalfOf({ id, response, failure }: ReportedExchange): Half {
  return { exchange: id, side: response || failure ? 'response' : 'request' };
}

/** An `expect` reads a result without its envelope, so its member is looked for by name and value. Empty unless just one fits. */
function placeOfMissed(message: string, exchange: ReportedExchange): string {
  const name = /^Expected \$.*?(\w+)'?\]? to be /.exec(message)?.[1];
  const body = name && bodyTexts(exchange, 'response', []).find(({ pointed }) => pointed);
  const fitting = jsonLines(body && parseJson(body.text) !== undefined ? body.text : '').filter(
    ({ pointer, value }) => pointer.endsWith(`/${name}`) && message.includes(`, and got ${value}.`),
  );
  return (fitting.length === 1 && fitting[0]?.pointer) || '';
}

/** The step that failed the run, at its answer. Where a finding accounts for it, it is a consequence. */
export function stepRemark(run: RunReport): Remark | undefined {
  const step = failedStep(run);
  const exchange = step && answerTo(run, run.steps.indexOf(step));
  if (!step?.message || !exchange) return undefined;
  const root = !isExplained(run, step);
  if (step.status !== 'unmet' && (!root || step.status === 'mistaken')) return undefined;
  const { message } = step;
  return { ...lastHalfOf(exchange), status: 'failed', message, pointer: placeOfMissed(message, exchange), root };
}

export function remarksOf(run: RunReport): Remarks {
  const roots = rootsOf(run);
  const findings = roots
    .flatMap(withConsequences)
    .map((finding): Remark => ({ ...finding, root: roots.includes(finding) }));
  return grouped(findings.concat(stepRemark(run) ?? []), keyOf);
}

export function severityOf(remarks: readonly Pick<Remark, 'status'>[]): Tone {
  return toneOf(worstOf(remarks) ?? 'warned');
}
