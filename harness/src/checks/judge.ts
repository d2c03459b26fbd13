import { pointer } from '@seamline/protocols/json';
import { messageOf } from '../errors.ts';
import { receiverOf, type Side, senderOf, tickOf } from '../trace/message.ts';
import { originOf } from '../trace/nesting.ts';
import { arrived, type Party, type Trace } from '../trace/trace.ts';
import type { Check, Details, Failure, Level, Verdict } from './check.ts';

/** As much of a check as judging takes. A team's own check has no more. */
type Judge = Pick<Check, 'level' | 'follows' | 'judge'> & { id: string };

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
  culprit: Party;
  message: string;
  /** The handoff: who sent the faulty message to whom. */
  from: Party;
  to: Party;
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
  /** What went wrong because of it. */
  consequences: Finding[];
}

export interface Judgement {
  checks: CheckResult[];
  /** The root causes, in the order in which they happened. */
  findings: Finding[];
}

interface Raised {
  check: Judge;
  cause: string;
  tick: number;
  finding: Finding;
}

function raise(check: Judge, { place, message, expected, actual, facts, ...failure }: Failure): Raised {
  const { exchange, side, path } = place;
  const { culprit = senderOf(place), level = check.level, cause = culprit } = failure;
  const members = failure.member === undefined ? undefined : [failure.member];
  const where = { from: senderOf(place), to: receiverOf(place), exchange: exchange.id, side, pointer: pointer(path) };
  const finding = { check: check.id, level, culprit, message, ...where, step: exchange.step, expected, actual, facts };
  return {
    check,
    cause,
    tick: tickOf(place),
    finding: { ...finding, cause, members, occurrences: 1, consequences: [] },
  };
}

/**
 * Nobody answers for what the network did. A request that is wrong on purpose is held neither against its sender nor
 * against whoever passes it on.
 */
function isExcused(trace: Trace, verdict: Verdict): boolean {
  if (verdict.kind !== 'fail') return false;
  const { exchange, side } = verdict.place;
  if (side === 'response') return !arrived(exchange);
  if (exchange.network === 'duplicate') return true;
  if (exchange.deliberate && (verdict.culprit ?? exchange.from) === exchange.from) return true;
  const origin = originOf(trace, exchange);
  return Boolean(origin.deliberate) && [origin.from, exchange.from].includes(verdict.culprit ?? exchange.from);
}

/** Only a check that is asynchronous costs a promise. */
function verdictsOf(check: Judge, trace: Trace): Verdict[] | Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  function note(verdict: Verdict): void {
    if (!isExcused(trace, verdict)) verdicts.push(verdict);
  }
  const broken = (error: unknown): Verdict[] => [
    ...verdicts,
    {
      kind: 'untested',
      reason: `The check itself failed, which is a bug in Seamline: ${messageOf(error)}`,
      crashed: true,
    },
  ];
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

function resultOf({ id }: Judge, verdicts: readonly Verdict[], raised: readonly Raised[]): CheckResult {
  if (raised.length > 0)
    return { id, status: raised.some(({ finding }) => finding.level === 'error') ? 'failed' : 'warned' };
  // A check that threw has said nothing since, and no earlier gap may hide that.
  const last = verdicts.at(-1);
  if (last?.kind === 'untested' && last.crashed) return { id, status: 'untested', reason: last.reason, crashed: true };
  const gap = verdicts.find((verdict) => verdict.kind === 'untested');
  if (gap) return { id, status: 'untested', reason: gap.reason };
  return { id, status: verdicts.length > 0 ? 'passed' : 'inapplicable' };
}

/** A repeat of a cause is counted, and a consequence goes under the earliest root that can explain it. */
function fold(raised: readonly Raised[]): Finding[] {
  const causes = new Map<string, Finding>();
  const roots: Finding[] = [];
  /** For a level and a check, the place of the earliest root of that level that holds a finding of the check. */
  const holders = new Map<string, number>();
  const holderOf = (key: string): number => holders.get(key) ?? roots.length;
  for (const { check, cause, finding } of raised.toSorted((a, b) => a.tick - b.tick)) {
    const key = `${check.id} ${finding.level} ${cause}`;
    const same = causes.get(key);
    if (same) {
      same.occurrences += 1;
      for (const member of finding.members ?? []) if (!same.members?.includes(member)) same.members?.push(member);
      continue;
    }
    causes.set(key, finding);
    // An error is never hidden under a warning.
    const levels = finding.level === 'error' ? ['error'] : ['error', 'warning'];
    const explanations = levels.flatMap((level) => (check.follows ?? []).map((id) => `${level} ${id}`));
    const place = Math.min(roots.length, ...explanations.map(holderOf));
    const root = roots[place];
    const own = `${(root ?? finding).level} ${check.id}`;
    holders.set(own, Math.min(place, holderOf(own)));
    (root?.consequences ?? roots).push(finding);
  }
  return roots;
}

/**
 * Where several checks fail on one message, the one that comes first in `checks` is the root. A failure that
 * does not `count` is left out before any is folded.
 */
export async function judge(
  trace: Trace,
  checks: readonly Judge[],
  count = (_: Finding): boolean => true,
): Promise<Judgement> {
  const results: CheckResult[] = [];
  const failures: Raised[][] = [];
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
  return { checks: results, findings: fold(failures.flat()) };
}
