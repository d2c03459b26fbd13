import type { ListedCheck } from '../../core/check/check.ts';
import { type Finding, type Judgement, judge } from '../../core/check/judge.ts';
import type { Exchange, Trace } from '../../core/trace/trace.ts';
import { redact } from '../../report/secrets/redact.ts';
import { outsideTrace } from '../../testbed/outside-trace.ts';
import type { ActiveFaults, Credentials, Parties, Traffic } from '../../testbed/parts.ts';
import { BATCH, charactersOf, KEPT, lastDocuments, latest, OPEN_TO_REVIEW, SET_ASIDE } from './retention.ts';

const QUIET_MS = 100;
const LONGEST_REST_MS = 2000;
/** Under load, the rest after a review is this many times as long as the review. */
const REST_FACTOR = 10;

export interface Review {
  trace: Trace;
  judgement: Judgement;
}

export interface Live {
  /** Judges now. Traffic during a scenario step waits for this call, since half a step can look like a fault. */
  review(): Promise<void>;
  stop(): void;
}

/** Only a step has a buyer whom we watch. That of an outside client may have approved anything. */
function asWatched(trace: Trace): Trace {
  const outside = trace.exchanges.filter(({ step }) => step === undefined);
  const unwatched =
    outside.length === trace.exchanges.length || outside.some(({ operation }) => operation === 'complete_checkout');
  return unwatched ? { ...trace, decisions: undefined } : trace;
}

function keyOf({ check, level, culprit, cause }: Finding): string {
  return `${check} ${level} ${culprit} ${cause}`;
}

function withConsequences(finding: Finding): Finding[] {
  return [finding, ...finding.consequences];
}

/** What is new in a root. If it is known itself, the findings that have since come under it stand alone. */
function without(known: ReadonlySet<string>, root: Finding): Finding[] {
  const consequences = root.consequences.filter((one) => !known.has(keyOf(one)));
  return known.has(keyOf(root)) ? consequences : [{ ...root, consequences }];
}

/**
 * The tick from which it is too early to judge. A trace lacks the requests that are still being served, so what a party
 * sends for one of them would be put down to another.
 */
function horizonOf({ tap }: Traffic): number {
  const pending = latest(tap.exchanges, OPEN_TO_REVIEW).find(({ end, step, operation }) =>
    step === undefined ? end === Infinity && operation !== 'SubscribeToTask' : step === tap.step,
  );
  return pending?.start ?? Infinity;
}

/**
 * Judges a testbed's traffic as it arrives, and reports each finding once, redacted. No exchange is forgotten before it
 * has been judged, and a finding outlasts the traffic around it.
 */
export function judgeLive(
  testbed: Parties & Traffic & Credentials & ActiveFaults,
  judges: readonly ListedCheck[],
  onFinding: (finding: Finding) => void,
  onReview?: (review: Review) => void,
): Live {
  const { tap } = testbed;
  /** These have had their last verdict. What led up to them may be forgotten, so another would be unsound. */
  const closed = new WeakSet<Exchange>();
  /** The findings at closed exchanges, and those exchanges. */
  let standing: Finding[] = [];
  let evidence: Exchange[] = [];
  let reported = new Set<string>();
  let unjudged = { exchanges: 0, characters: 0 };
  let restMs = QUIET_MS;
  let last = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  /** Closes and forgets what is due, and gives the findings that are still open to review. */
  function retire(trace: Trace, horizon: number, findings: readonly Finding[]): Finding[] {
    const open = new Set(latest(trace.exchanges, OPEN_TO_REVIEW));
    for (const one of trace.exchanges) if (!open.has(one) && one.end < horizon) closed.add(one);
    const closedIds = new Set(trace.exchanges.filter((one) => closed.has(one)).map(({ id }) => id));
    const final = findings.filter(({ exchange }) => closedIds.has(exchange));
    if (final.length > 0) {
      const places = new Set(final.flatMap(withConsequences).map(({ exchange }) => exchange));
      evidence = latest([...new Set([...evidence, ...trace.exchanges.filter(({ id }) => places.has(id))])], SET_ASIDE);
      const shown = ({ exchange }: Finding): boolean => evidence.some(({ id }) => id === exchange);
      standing = [...standing, ...redact(final, trace)]
        .filter(shown)
        .map((root) => ({ ...root, consequences: root.consequences.filter(shown) }));
    }

    const kept = new Set([...lastDocuments(trace.exchanges), ...latest(trace.exchanges, KEPT)]);
    tap.exchanges.splice(0, Infinity, ...tap.exchanges.filter((one) => kept.has(one) || !closed.has(one)));
    for (const list of [testbed.injections, tap.decisions, tap.turns]) list.splice(0, list.length - KEPT.exchanges);
    return findings.filter((one) => !final.includes(one));
  }

  async function judgeNow(): Promise<void> {
    const began = performance.now();
    unjudged = { exchanges: 0, characters: 0 };
    const trace = asWatched(outsideTrace(testbed));
    const horizon = horizonOf(testbed);
    const due = new Set(trace.exchanges.filter((one) => !closed.has(one) && one.end < horizon).map(({ id }) => id));
    const known = new Set(standing.flatMap(withConsequences).map(keyOf));
    // A standing finding still counts, so that what follows from it goes under it.
    const { checks, findings } = await judge(trace, judges, (one) => due.has(one.exchange) || known.has(keyOf(one)));
    const roots = findings.flatMap((one) => without(known, one));
    const news = roots.flatMap((one) => without(reported, one));
    if (news.length > 0) for (const finding of redact(news, trace)) onFinding(finding);

    const recent = retire(trace, horizon, roots);
    reported = new Set(recent.flatMap(withConsequences).map(keyOf));
    const held = new Set([...evidence, ...tap.exchanges.filter(({ end }) => end < Infinity)]);
    const exchanges = [...held].sort((a, b) => a.id - b.id);
    restMs = Math.min(Math.max(QUIET_MS, (performance.now() - began) * REST_FACTOR), LONGEST_REST_MS);
    onReview?.({ trace: { ...trace, exchanges }, judgement: { checks, findings: [...standing, ...recent] } });
  }

  function review(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    last = last.then(judgeNow);
    return last;
  }

  tap.onExchange = (exchange) => {
    unjudged = { exchanges: unjudged.exchanges + 1, characters: unjudged.characters + charactersOf(exchange) };
    if (unjudged.exchanges >= BATCH.exchanges || unjudged.characters >= BATCH.characters) void review();
    else
      timer ??= setTimeout(() => {
        timer = undefined;
        if (tap.step === undefined) void review();
      }, restMs).unref();
  };
  return {
    review,
    stop() {
      clearTimeout(timer);
      tap.onExchange = undefined;
    },
  };
}
