import type { HttpResponse } from '@seamline/protocols/http';
import type { Catalogue } from '../../core/check/catalogue.ts';
import type { CheckResult, Finding, Judgement } from '../../core/check/judge.ts';
import type { Config } from '../../core/config/format.ts';
import { readKeySet } from '../../core/config/keys.ts';
import { DEFAULT_TIMEOUT_MS } from '../../core/deadline.ts';
import type { Sender } from '../../core/parties.ts';
import { isAmbiguous } from '../../core/trace/nesting.ts';
import type { HttpExchange, Trace } from '../../core/trace/trace.ts';
import { reachOf } from '../../net/address.ts';
import { createHosts } from '../../net/hosts.ts';
import { openNetwork } from '../../net/network.ts';
import { createRecorder } from '../../net/recorder.ts';
import { senderNamer } from '../../net/senders.ts';
import { createTap } from '../../net/tap.ts';
import { proxiesOf } from '../../net/taps.ts';
import { NoAnswer } from '../../net/upstream.ts';
import { withConsequences } from '../../report/model/report.ts';
import { keyOf } from '../../report/verdict/causes.ts';
import { merged } from '../../report/verdict/statuses.ts';
import { createInjector } from '../../testbed/faults/injector.ts';
import { judgeTraffic, type LiveTraffic, type Review } from './live.ts';
import { createDocumentFetcher } from './missing-documents.ts';
import { type Sighting, startProxyThread } from './proxy-thread.ts';

export interface TappedOptions extends Pick<LiveTraffic, 'keepSecrets'> {
  config: Config;
  catalogue: Catalogue;
  /** Who calls a checkout, where the traffic does not show it. */
  caller?: Sender;
  onFinding(finding: Finding): void;
}

/** What has become of all the traffic. */
export interface TappedResult {
  /** The exchanges that are still kept. */
  trace: Trace;
  /** On all of them, kept or not. */
  judgement: Judgement;
  judged: number;
  /** Requests of no protocol that Seamline knows. */
  ignored: number;
  /** How many exchanges could not be judged, by the reason. */
  missed: Map<string, number>;
  slowed: number;
  /** Whether the agent called its checkout while it served several requests. */
  overlapped: boolean;
}

export interface Tapped {
  /** Rejects if the taps stop by themselves. */
  lost: Promise<never>;
  /** Gives the same result each time. */
  close(): Promise<TappedResult>;
}

interface UnderWay {
  upstream: string;
  exchange?: HttpExchange;
  settle(answer: HttpResponse | NoAnswer): void;
  carried: Promise<unknown>;
}

/** Opens the config's taps, with no testbed behind them, and judges what passes. */
export async function judgeTaps({ config, catalogue, caller = 'caller', ...hooks }: TappedOptions): Promise<Tapped> {
  const pinnedKeys = config.pinnedKeys ? readKeySet(config.pinnedKeys) : undefined;
  const remote = { reach: await reachOf(Object.values(config.taps)), hosts: createHosts(), config };
  const network = openNetwork(() => false, config.timeout ?? DEFAULT_TIMEOUT_MS, remote);
  const counts = { judged: 0, ignored: 0, missed: new Map<string, number>(), overlapped: false };
  /** The judge may be behind, and an exchange has the time at which it passed. */
  let now: number | undefined;
  const tap = createTap({
    clock: () => now ?? Date.now(),
    pause: async () => false,
    injector: createInjector([], async (_, __, message) => message),
    network: network.send,
    labelOf: catalogue.labeller(),
    parties: new Map(),
  });
  const onMissed = (because: string): unknown => counts.missed.set(because, (counts.missed.get(because) ?? 0) + 1);
  const recorder = createRecorder({ tap, catalogue, onMissed });
  const documents = createDocumentFetcher(tap, network.send, config.headers);
  const nameSenders = senderNamer(caller);

  function trace(): Trace {
    nameSenders(tap.exchanges);
    const exchanges = tap.exchanges.filter(({ end }) => end < Infinity);
    const { prices } = config.shop;
    return { exchanges, readers: catalogue.readers, published: new Map(), pinnedKeys, prices, pagesUnseen: true };
  }

  let latest: Review | undefined;
  let checks: CheckResult[] = [];
  const expired = new Map<string, Finding>();
  const traffic = { tap, trace, injections: [], keepSecrets: hooks.keepSecrets };
  const live = judgeTraffic(traffic, catalogue.checks, hooks.onFinding, (review) => {
    latest = review;
    counts.overlapped ||= review.trace.exchanges.some(
      (one) => one.from === 'agent' && one.to === 'checkout' && isAmbiguous(review.trace, one),
    );
    // Later traffic can clear a failure, as a retry does. So those are counted at the end, by what is then found.
    const cleared = (result: CheckResult): CheckResult =>
      result.status === 'failed' || result.status === 'warned' ? { id: result.id, status: 'inapplicable' } : result;
    checks = merged([...checks, ...review.judgement.checks.map(cleared)]);
    for (const finding of review.expired ?? []) expired.set(keyOf(finding), finding);
  });

  const underWay = new Map<number, UnderWay>();

  function begin({ id, upstream, at, request }: Extract<Sighting, { kind: 'request' }>): void {
    const one: UnderWay = { upstream, settle: () => undefined, carried: Promise.resolve() };
    const answer = new Promise<HttpResponse>((resolve, reject) => {
      one.settle = (given) => (given instanceof NoAnswer ? reject(given) : resolve(given));
    });
    answer.catch(() => undefined);
    now = at;
    const carrying = recorder.carry(
      request,
      () => answer,
      (exchange) => Object.assign(one, { exchange }),
    );
    now = undefined;
    one.carried = carrying.catch(() => undefined);
    underWay.set(id, one);
  }

  async function take(sighting: Sighting): Promise<void> {
    await live.settled();
    if (sighting.kind === 'request') return begin(sighting);
    if (sighting.kind === 'missed') return recorder.missed(sighting.request, sighting.because);
    const one = underWay.get(sighting.id);
    underWay.delete(sighting.id);
    one?.settle(sighting.kind === 'answer' ? sighting.answer : new NoAnswer(sighting.message, sighting.why));
    await one?.carried;
    if (one?.exchange && sighting.kind === 'none' && sighting.why === 'unreadable') return;
    if (!one?.exchange || tap.exchanges.lastIndexOf(one.exchange) < 0) return void counts.ignored++;
    counts.judged += 1;
    one.exchange.durationMs = sighting.durationMs;
    documents.complete(one.exchange, one.upstream);
  }

  const thread = await startProxyThread(proxiesOf(config), take);

  async function finish(): Promise<TappedResult> {
    const slowed = await thread.close();
    await documents.settled();
    await live.review();
    live.stop();
    await network.close();
    const kept = latest?.judgement.findings ?? [];
    for (const finding of kept) expired.delete(keyOf(finding));
    const findings = [...expired.values(), ...kept];
    const raised = findings
      .flatMap(withConsequences)
      .map(({ check, level }): CheckResult => ({ id: check, status: level === 'error' ? 'failed' : 'warned' }));
    const judgement = { checks: merged([...checks, ...raised]), findings };
    return { ...counts, slowed, trace: latest?.trace ?? trace(), judgement };
  }

  let closing: Promise<TappedResult> | undefined;
  return { lost: thread.lost, close: () => (closing ??= finish()) };
}
