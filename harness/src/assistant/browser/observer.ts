import { setTimeout as delay } from 'node:timers/promises';
import { trialTokensIn } from '@seamline/protocols/webmcp/origin-trial';
import { within } from '../../core/deadline.ts';
import type { Answer, Arrival, Observation, PageView } from '../../core/trace/page.ts';
import { watchCaughtErrors } from './caught-errors.ts';
import { keepJournal } from './effects.ts';
import { evaluateLoaded, scriptOf } from './evaluate.ts';
import { type Inspection, inspectInPage } from './inspect.ts';
import { laterWorkInPage } from './later-work.ts';
import { earlyApiInPage, hideWebMcpInPage } from './other-browsers.ts';
import type { Tab } from './tab.ts';
import { witnessInPage } from './witness.ts';

/** Nothing tells that someone else's page has finished, so it is given until its tools and its requests are quiet. */
const QUIET_MS: Record<Arrival, number> = { load: 200, link: 200, back: 200, without: 200, action: 60, idle: 0 };
const LONGEST_MS = 3000;

/** Watches a tab closely. That takes time, so only probes and foreign pages have one. */
export interface Observer {
  /** Opens a URL, with the API of early 2026 if the page needs it, and waits until the page is at rest. */
  load(url: string, arrival: 'load' | 'without'): Promise<void>;
  settle(arrival: Arrival): Promise<void>;
  /** Waits up to that long for a page without tools to offer one. */
  awaitTools(patienceMs: number): Promise<void>;
  /** The page as it was when it last came to rest. */
  view(): PageView;
  asked(answer: Answer): void;
  /**
   * Starts an observation. The function that it returns ends it. After a call that is meant to be `readOnly`, a page
   * that has left no work for later is not waited for.
   */
  begin(readOnly?: boolean): Promise<() => Promise<Observation>>;
  /** Takes its listeners and scripts out of the tab. */
  leave(): Promise<void>;
}

/** `foreign`: the page may still do something when it has no request under way. */
export async function observe(tab: Tab, foreign: boolean, timeoutMs: number): Promise<Observer> {
  const { page } = tab;
  const [{ effects, pending, end }, dismissWitness, stopWatching, stopNoting] = await Promise.all([
    keepJournal(tab),
    tab.inject(scriptOf(witnessInPage, LONGEST_MS, timeoutMs)),
    foreign ? watchCaughtErrors(tab) : undefined,
    foreign ? tab.inject(scriptOf(laterWorkInPage, QUIET_MS.action)) : undefined,
  ]);
  let [errors, trialHeader, changes]: [string[], string, number] = [[], '', 0];
  let last: Inspection & { arrival: Arrival };
  tab.events.on('change', () => changes++);
  page.on('pageerror', ({ message }) => errors.length < 20 && errors.push(message.slice(0, 200)));
  page.on('response', (response) => {
    if (!response.request().isNavigationRequest() || response.frame() !== page.mainFrame()) return;
    [errors, trialHeader] = [[], response.headers()['origin-trial'] ?? ''];
  });

  const answered = <Result>(work: Promise<Result>): Promise<Result> =>
    within(timeoutMs, work, () => 'The page does not respond.');
  const names = async (): Promise<string[]> => (await answered(tab.runtime.tools())).map(({ name }) => name);

  async function settle(arrival: Arrival, mayHaveEnded = false): Promise<void> {
    const longest = foreign ? LONGEST_MS : timeoutMs;
    const deadline = performance.now() + longest;
    // A request that has been open for long is a stream, or a poll.
    const awaited = (): Promise<unknown>[] =>
      [...pending.values()].flatMap(({ since, done }) => (performance.now() - since < longest ? [done] : []));
    for (let [resting, waits] = [false, !mayHaveEnded]; !resting; waits = true) {
      const before = changes + effects.length;
      const busy = awaited();
      await within(deadline - performance.now(), Promise.all(busy), String).catch(() => undefined);
      if (foreign && waits) await delay(QUIET_MS[arrival]);
      last = { ...(await answered(evaluateLoaded(tab, inspectInPage))), arrival };
      const timed = foreign && arrival === 'load';
      const due = timed ? last.due[(await names()).length > 0 ? 'tools' : 'any'] + QUIET_MS.load : 0;
      const quiet = before === changes + effects.length && awaited().length === 0 && due <= Date.now();
      resting =
        (quiet && (waits || !last.later)) || performance.now() > Math.max(deadline, due - performance.timeOrigin);
    }
  }

  let takeBack: (() => Promise<void>) | undefined;
  async function loadWith(url: string, arrival: Arrival, script?: () => void): Promise<void> {
    await takeBack?.();
    takeBack = script && (await tab.inject(scriptOf(script)));
    await tab.goto(url, timeoutMs);
    await page.waitForLoadState('load', { timeout: LONGEST_MS }).catch(() => undefined);
    await settle(arrival);
  }

  let needsNoEarlyApi = false;
  async function load(url: string): Promise<void> {
    await loadWith(url, 'load');
    if (!last.looksBack || needsNoEarlyApi) return;
    // Many pages look for both. Only a tool that appears with the early API, and not without, depends on it.
    const [today, noted] = [await names(), last.mishaps];
    await loadWith(url, 'load', earlyApiInPage);
    const gained = (await names()).filter((name) => !today.includes(name));
    const thrown = noted
      .filter(({ kind, tool }) => kind === 'outdated' && !tool)
      .map((mishap) => ({ ...mishap, doubtful: mishap.doubtful && gained.length === 0 }));
    const isTrue = ({ what, tool }: (typeof noted)[number]): boolean =>
      what !== 'navigator.modelContext' || (gained.includes(tool) && thrown.length === 0);
    last.mishaps = [...thrown, ...last.mishaps.filter(isTrue)];
    if (gained.length > 0) return;
    needsNoEarlyApi = today.length > 0;
    await loadWith(url, 'load');
  }

  const cookies = async (): Promise<string[]> =>
    (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`);

  return {
    load: (url, arrival) => (arrival === 'load' ? load(url) : loadWith(url, arrival, hideWebMcpInPage)),
    settle,
    async awaitTools(patienceMs) {
      const hasTools = async (): Promise<boolean> => (await names()).length + last.mishaps.length > 0;
      if (patienceMs === 0 || (await hasTools())) return;
      const deadline = performance.now() + patienceMs;
      while (performance.now() < deadline && !(await hasTools())) await delay(QUIET_MS.load);
      await settle('load');
    },
    async leave() {
      page.removeAllListeners('pageerror').removeAllListeners('response');
      await Promise.all([end(), dismissWitness(), stopWatching?.(), stopNoting?.(), takeBack?.()]);
    },
    view() {
      const { arrival, text, secureContext, trials } = last;
      // Which tools depend on the early API is known only where the page was loaded both ways.
      const mishaps = last.mishaps.filter(({ what }) => arrival === 'load' || what !== 'navigator.modelContext');
      const trialTokens = trialTokensIn([trialHeader, ...trials]);
      return { arrival, mishaps, errors: [...errors], textLength: text.length, secureContext, trialTokens };
    },
    asked: (answer) => void effects.push({ kind: 'question', answer }),
    async begin(readOnly) {
      const before = await cookies();
      const [from, shown] = [effects.length, last?.text];
      return async () => {
        await settle('action', foreign && readOnly);
        const set = (await cookies()).filter((cookie) => !before.includes(cookie));
        const baked = set.map(
          (cookie) => ({ kind: 'storage', area: 'cookie', key: cookie.replace(/=.*/s, '') }) as const,
        );
        return {
          effects: [...effects.slice(from, from + 200), ...baked],
          totals: last.totals,
          redrawn: last.text !== shown,
        };
      };
    },
  };
}
