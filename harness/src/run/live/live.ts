import type { ListedCheck } from '../../core/check/check.ts';
import { type Finding, type Judgement, judge } from '../../core/check/judge.ts';
import type { Injection } from '../../core/faults/fault.ts';
import { grouped } from '../../core/trace/lookup.ts';
import type { Exchange, Trace } from '../../core/trace/trace.ts';
import type { Tap } from '../../net/tap.ts';
import { withConsequences } from '../../report/model/report.ts';
import { redact } from '../../report/secrets/redact.ts';
import { keyOf } from '../../report/verdict/causes.ts';
import { outsideTrace } from '../../testbed/outside-trace.ts';
import type { ActiveFaults, Credentials, Parties, Traffic } from '../../testbed/parts.ts';
import { BATCH, charactersOf, KEPT, lastDocuments, latest, OPEN_TO_REVIEW, SET_ASIDE } from './retention.ts';

const QUIET_MS = 100;
const LONGEST_REST_MS = 4000;
/** Under load, the rest after a review is this many times as long as the review. */
const REST_FACTOR = 10;

export interface Review {
  trace: Trace;
  judgement: Judgement;
  /** The findings that have just left the view, because their exchanges are no longer kept. */
  expired?: Finding[];
}

/** Traffic that goes on while it is judged. */
export interface LiveTraffic {
  tap: Pick<Tap, 'exchanges' | 'decisions' | 'turns' | 'step' | 'onExchange'>;
  /** The exchanges that have ended so far. */
  trace(): Trace;
  injections: Injection[];
  /** Called before a finding is redacted, to name secrets that the trace would not show to be such. */
  keepSecrets?(trace: Trace): void;
}

export interface Live {
  /** Judges now. Traffic during a scenario step waits for this call, since half a step can look like a fault. */
  review(): Promise<void>;
  /** Waits for the reviews that have begun. */
  settled(): Promise<void>;
  stop(): void;
}

/** Only a step has a buyer whom we watch. That of an outside client may have approved anything. */
function asWatched(trace: Trace): Trace {
  const outside = trace.exchanges.filter(({ step }) => step === undefined);
  const unwatched =
    outside.length === trace.exchanges.length || outside.some(({ operation }) => operation === 'complete_checkout');
  return unwatched ? { ...trace, decisions: undefined } : trace;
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
function horizonOf({ tap }: LiveTraffic): number {
  const pending = latest(tap.exchanges, OPEN_TO_REVIEW).find(({ end, step, operation }) =>
    step === undefined ? end === Infinity && operation !== 'SubscribeToTask' : step === tap.step,
  );
  return pending?.start ?? Infinity;
}

/**
 * Judges traffic as it arrives, and reports each finding once, redacted. No exchange is forgotten before it
 * has been judged, and a finding outlasts the traffic around it.
 */
export function judgeTraffic(
  traffic: LiveTraffic,
  judges: readonly ListedCheck[],
  onFinding: (finding: Finding) => void,
  onReview?: (review: Review) => void,
): Live {
  const { tap } = traffic;
  /** These have had their last verdict. What led up to them may be forgotten, so another would be unsound. */
  const closed = new WeakSet<Exchange>();
  /** The findings at closed exchanges, and those exchanges. */
  let standing: Finding[] = [];
  let evidence: Exchange[] = [];
  let closedCounts = new Map<string, number>();
  const expired: Finding[] = [];
  let reported = new Set<string>();
  let unjudged = { exchanges: 0, characters: 0 };
  let restMs = QUIET_MS;
  let last = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  function redacted(findings: Finding[], trace: Trace): Finding[] {
    traffic.keepSecrets?.(trace);
    return redact(findings, trace);
  }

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
      const all = [...standing, ...redacted(final, trace)];
      expired.push(...all.filter((root) => !shown(root)));
      standing = all.filter(shown).map((root) => ({ ...root, consequences: root.consequences.filter(shown) }));
    }

    const kept = new Set([...lastDocuments(trace.exchanges), ...latest(trace.exchanges, KEPT)]);
    tap.exchanges.splice(0, Infinity, ...tap.exchanges.filter((one) => kept.has(one) || !closed.has(one)));
    for (const list of [traffic.injections, tap.decisions, tap.turns]) list.splice(0, list.length - KEPT.exchanges);
    return findings.filter((one) => !final.includes(one));
  }

  /** A standing finding has shown at exchanges that are closed, and may show at open ones. */
  function recount({ exchanges }: Trace, failures: readonly Finding[]): void {
    const open = new Set(exchanges.filter((one) => !closed.has(one)).map(({ id }) => id));
    const [earlier, byKey] = [closedCounts, grouped(failures, keyOf)];
    closedCounts = new Map();
    for (const finding of standing.flatMap(withConsequences)) {
      const [key, same = []] = [keyOf(finding), byKey.get(keyOf(finding))];
      finding.occurrences = Math.max(1, (earlier.get(key) ?? 0) + same.length);
      closedCounts.set(key, finding.occurrences - same.filter(({ exchange }) => open.has(exchange)).length);
    }
  }

  async function judgeNow(): Promise<void> {
    const began = performance.now();
    unjudged = { exchanges: 0, characters: 0 };
    const trace = asWatched(traffic.trace());
    const horizon = horizonOf(traffic);
    const due = new Set(trace.exchanges.filter((one) => !closed.has(one) && one.end < horizon).map(({ id }) => id));
    const known = new Set(standing.flatMap(withConsequences).map(keyOf));
    // A standing finding still counts, so that what follows from it goes under it.
    const failures: Finding[] = [];
    const { checks, findings } = await judge(trace, judges, (one) => {
      if (due.has(one.exchange)) failures.push(one);
      return due.has(one.exchange) || known.has(keyOf(one));
    });
    const roots = findings.flatMap((one) => without(known, one));
    const news = roots.flatMap((one) => without(reported, one));
    if (news.length > 0) for (const finding of redacted(news, trace)) onFinding(finding);

    const recent = retire(trace, horizon, roots);
    recount(trace, failures);
    reported = new Set(recent.flatMap(withConsequences).map(keyOf));
    const held = new Set([...evidence, ...tap.exchanges.filter(({ end }) => end < Infinity)]);
    const exchanges = [...held].sort((a, b) => a.id - b.id);
    restMs = Math.min(Math.max(QUIET_MS, (performance.now() - began) * REST_FACTOR), LONGEST_REST_MS);
    const judgement = { checks, findings: [...standing, ...recent] };
    const review = { trace: { ...trace, exchanges }, judgement, expired: expired.splice(0) };
    onReview?.(review);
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
    settled: () => last,
    stop() {
      clearTimeout(timer);
      tap.onExchange = undefined;
    },
  };
}

export function judgeLive(
  testbed: Parties & Traffic & Credentials & ActiveFaults,
  judges: readonly ListedCheck[],
  onFinding: (finding: Finding) => void,
  onReview?: (review: Review) => void,
): Live {
  const { tap, injections } = testbed;
  return judgeTraffic({ tap, injections, trace: () => outsideTrace(testbed) }, judges, onFinding, onReview);
}
