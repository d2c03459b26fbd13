import { CHECKS } from '../checks/catalogue.ts';
import { type Finding, type Judgement, judge } from '../checks/judge.ts';
import { redact } from '../report/redact.ts';
import type { Exchange, Trace } from '../trace/trace.ts';
import { outsideTrace } from './outside-trace.ts';
import type { Testbed } from './testbed.ts';

/** A testbed that stays up forgets all but its latest exchanges: this many, with bodies of this many characters. */
const KEPT = { exchanges: 500, characters: 16 * 1024 * 1024 };
const QUIET_MS = 100;

export interface Review {
  trace: Trace;
  judgement: Judgement;
}

export interface Live {
  /** Judges now. Traffic during a scenario step waits for this call, since half a step can look like a fault. */
  review(): Promise<void>;
  stop(): void;
}

function sizeOf(exchange: Exchange): number {
  return exchange.kind === 'http' ? (exchange.request.body?.length ?? 0) + (exchange.response?.body.length ?? 0) : 0;
}

function forgetOldest({ tap: { exchanges }, injections }: Testbed): void {
  let characters = exchanges.reduce((sum, exchange) => sum + sizeOf(exchange), 0);
  while (exchanges.length > KEPT.exchanges || characters > KEPT.characters)
    for (const forgotten of exchanges.splice(0, 1)) characters -= sizeOf(forgotten);
  injections.splice(0, Math.max(0, injections.length - KEPT.exchanges));
}

/** Only a step has a buyer whom we watch. That of an outside client may have approved anything. */
function asWatched(trace: Trace): Trace {
  const outside = trace.exchanges.filter(({ step }) => step === undefined);
  const unwatched =
    outside.length === trace.exchanges.length || outside.some(({ operation }) => operation === 'complete_checkout');
  return unwatched ? { ...trace, decisions: undefined } : trace;
}

function keyOf({ check, culprit, message }: Finding): string {
  return `${check} ${culprit} ${message}`;
}

/** Judges a testbed's traffic as it arrives, and reports each finding once, redacted. */
export function judgeLive(
  testbed: Testbed,
  onFinding: (finding: Finding) => void,
  onReview?: (review: Review) => void,
): Live {
  const { tap } = testbed;
  let reported = new Set<string>();
  let last = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  async function judgeNow(): Promise<void> {
    const trace = asWatched(outsideTrace(testbed));
    const judgement = await judge(trace, CHECKS);
    for (const finding of judgement.findings) if (!reported.has(keyOf(finding))) onFinding(redact(finding, trace));
    reported = new Set(judgement.findings.map(keyOf));
    onReview?.({ trace, judgement });
  }

  function review(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    last = last.then(judgeNow);
    return last;
  }

  tap.onExchange = () => {
    forgetOldest(testbed);
    timer ??= setTimeout(() => {
      timer = undefined;
      if (tap.step === undefined) void review();
    }, QUIET_MS).unref();
  };
  return {
    review,
    stop() {
      clearTimeout(timer);
      tap.onExchange = undefined;
    },
  };
}
