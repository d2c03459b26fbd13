import { pointer } from '@seamline/protocols/json';
import { messageOf } from '../errors.ts';
import type { Sender } from '../parties.ts';
import { receiverOf, type Side, senderOf } from '../trace/message.ts';
import { originOf } from '../trace/nesting.ts';
import { arrived, type Trace } from '../trace/trace.ts';
import type { Details, Failure, Level, OwnCheck, Source, Verdict } from './check.ts';
import { fold, type Occurrence } from './fold.ts';

export type CheckStatus = 'passed' | 'failed' | 'warned' | 'untested' | 'inapplicable';

export interface CheckResult {
  id: string;
  status: CheckStatus;
  /** What was missing, if it is untested. */
  reason?: string;
  /** It is untested because the check itself threw. */
  crashed?: true;
}

export interface Finding extends Pick<Details, 'expected' | 'actual' | 'facts'> {
  check: string;
  level: Level;
  culprit: Sender;
  message: string;
  /** What the culprit's owner can do about it, and where the rule comes from. */
  advice?: string;
  source?: Source;
  /** The handoff: who sent the faulty message to whom. */
  from: Sender;
  to: Sender;
  exchange: number;
  side: Side;
  /** The offending place in the message's body, as a JSON Pointer. */
  pointer: string;
  step?: number;
  /** With the check, what makes two findings the same. */
  cause: string;
  /** The members in which it showed, where one cause can show in any. */
  members?: string[];
  /** How many times this cause showed. */
  occurrences: number;
  /** The command that sends only what this finding needs, where that is less than its probe. */
  rerun?: string;
  /** What went wrong because of it. */
  consequences: Finding[];
}

export interface Judgement {
  checks: CheckResult[];
  /** The root causes, in the order in which they happened. */
  findings: Finding[];
}

function raise(
  check: OwnCheck,
  { place, message, expected, actual, facts, grounds = [], ...failure }: Failure,
): Occurrence {
  const { exchange, side, path } = place;
  const { culprit = senderOf(place), level = check.level ?? 'error', cause = culprit } = failure;
  const members = failure.member === undefined ? undefined : [failure.member];
  const where = { from: senderOf(place), to: receiverOf(place), exchange: exchange.id, side, pointer: pointer(path) };
  const finding = { check: check.id, level, culprit, message, ...where, step: exchange.step, expected, actual, facts };
  return {
    place,
    grounds,
    whole: failure.whole,
    explainsNoOtherRule: 'own' in check || failure.formal,
    finding: {
      ...finding,
      advice: failure.advice ?? check.advice,
      source: failure.source ?? check.source,
      cause,
      members,
      occurrences: 1,
      consequences: [],
    },
  };
}

/**
 * Nobody answers for what the network did, and no server for a URL that it never declared. A request that is wrong on
 * purpose is held neither against its sender nor against whoever passes it on.
 */
function isExcused(trace: Trace, verdict: Verdict): boolean {
  if (verdict.kind !== 'fail') return false;
  const { exchange, side } = verdict.place;
  if (side === 'response')
    return !arrived(exchange) || trace.readers.some((reader) => reader.isMisdirected?.(trace, exchange));
  if (exchange.network === 'duplicate') return true;
  if (exchange.deliberate && (verdict.culprit ?? exchange.from) === exchange.from) return true;
  const origin = originOf(trace, exchange);
  return Boolean(origin.deliberate) && [origin.from, exchange.from].includes(verdict.culprit ?? exchange.from);
}

/** Only a check that is asynchronous costs a promise. */
function verdictsOf(check: OwnCheck, trace: Trace): Verdict[] | Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  function note(verdict: Verdict): void {
    // One pass says as much as a thousand.
    if (verdict.kind === 'pass' ? verdicts.length === 0 : !isExcused(trace, verdict)) verdicts.push(verdict);
  }
  function broken(error: unknown): Verdict[] {
    const reason = `The check threw an error, which is a bug in the check: ${messageOf(error)}`;
    return [...verdicts, { kind: 'untested', reason, crashed: true }];
  }
  async function later(given: AsyncIterable<Verdict>): Promise<Verdict[]> {
    for await (const verdict of given) note(verdict);
    return verdicts;
  }
  try {
    const given = check.judge(trace);
    if (!(Symbol.iterator in given)) return later(given).catch(broken);
    for (const verdict of given) note(verdict);
    return verdicts;
  } catch (error) {
    return broken(error);
  }
}

function resultOf({ id }: OwnCheck, verdicts: readonly Verdict[], raised: readonly Occurrence[]): CheckResult {
  if (raised.length > 0)
    return { id, status: raised.some(({ finding }) => finding.level === 'error') ? 'failed' : 'warned' };
  // A check that threw has said nothing since, and no earlier gap may hide that.
  const last = verdicts.at(-1);
  if (last?.kind === 'untested' && last.crashed) return { id, status: 'untested', reason: last.reason, crashed: true };
  const gap = verdicts.find((verdict) => verdict.kind === 'untested');
  if (gap) return { id, status: 'untested', reason: gap.reason };
  return { id, status: verdicts.length > 0 ? 'passed' : 'inapplicable' };
}

/**
 * Where several checks fail on one message, the one that comes first in `checks` is the root. A failure that
 * does not `count` is left out before any is folded.
 */
export async function judge(
  trace: Trace,
  checks: readonly OwnCheck[],
  count = (_: Finding): boolean => true,
): Promise<Judgement> {
  const results: CheckResult[] = [];
  const failures: Occurrence[][] = [];
  for (const check of checks) {
    const given = verdictsOf(check, trace);
    const verdicts = Array.isArray(given) ? given : await given;
    const raised = verdicts
      .filter((verdict) => verdict.kind === 'fail')
      .map((failure) => raise(check, failure))
      .filter(({ finding }) => count(finding));
    results.push(resultOf(check, verdicts, raised));
    if (raised.length > 0) failures.push(raised);
  }
  return { checks: results, findings: fold(trace, failures.flat()) };
}
