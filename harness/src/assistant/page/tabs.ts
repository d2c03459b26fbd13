import type { Before } from '../../core/config/before.ts';
import type { ActiveFaults, Parties, Timing, Traffic } from '../../testbed/parts.ts';
import type { Target } from '../../testbed/target/target.ts';
import type { Camera } from '../browser/camera.ts';
import { foreignTab, withoutImages } from '../browser/foreign-tab.ts';
import { type Observer, observe } from '../browser/observer.ts';
import type { BrowserPool } from '../browser/pool.ts';
import { withSetUp } from '../browser/set-up.ts';
import type { Tab } from '../browser/tab.ts';

interface WatchedTab {
  tab: Tab;
  observer?: Observer;
}

/** The tabs of one run: that of the merchant's page, and one for another site while a scenario visits it. */
export interface PageTabs {
  front: WatchedTab;
  /** Brings the tab for an origin to the front, with an observer if it is `watched`, and with the run's faults. */
  prepare(origin: string, watched: boolean): Promise<void>;
  close(finished: boolean): Promise<void>;
}

/** The steps may hold a password, so a config about one site does not set up another. */
export function stepsBefore({ config }: Target, url: string): Readonly<Before> {
  return new URL(config.targets.page ?? url).origin === new URL(url).origin ? config.before : [];
}

export async function openPageTabs(
  testbed: Parties & Traffic & Timing & ActiveFaults,
  browser: BrowserPool,
  camera?: Camera,
): Promise<PageTabs> {
  const { tap, timeoutMs, urls, target } = testbed;
  const foreign = target?.page !== undefined;
  const home: WatchedTab = { tab: await (foreign ? foreignTab(browser, target) : browser.take()) };
  if (target && !foreign) await withoutImages(home.tab);
  home.tab.onQuestion = camera?.aim(home.tab, tap);
  const patches = testbed.faults.filter(({ pageScript }) => pageScript);
  testbed.injections.push(...patches.map(({ id }) => ({ fault: id })));
  let unpatch: (() => Promise<void>)[] = [];

  /** Any other site that a scenario opens beside our page gets a fresh tab, within the target's reach. */
  async function moveTo(origin: string): Promise<void> {
    const { front } = tabs;
    if (foreign || origin === (front === home ? urls.page : URL.parse(front.tab.page.url())?.origin)) return;
    const next = origin === urls.page ? home : { tab: await (target ? foreignTab(browser, target) : browser.take({})) };
    if (front !== home) await browser.release(front.tab, false);
    tabs.front = next;
    next.tab.onQuestion = camera?.aim(next.tab, tap);
  }

  async function watch(tab: Tab): Promise<Observer> {
    const observer = await observe(tab, foreign, timeoutMs);
    const before = foreign ? stepsBefore(target, urls.page) : [];
    return before.length > 0 ? withSetUp(observer, tab, before, urls.page, timeoutMs) : observer;
  }

  const tabs: PageTabs = {
    front: home,
    async prepare(origin, watched) {
      const watches = tabs.front.observer || foreign || watched;
      await moveTo(origin);
      const { front } = tabs;
      const startsObserving = watches && !front.observer;
      if (startsObserving) front.observer = await watch(front.tab);
      if (front !== home || (!startsObserving && unpatch.length === patches.length)) return;
      // A fault is part of the page, so it runs after the observer's script.
      await Promise.all(unpatch.map((undo) => undo()));
      unpatch = await Promise.all(patches.map(({ pageScript = '' }) => home.tab.inject(pageScript)));
    },
    async close(finished) {
      await moveTo(urls.page);
      home.tab.events.removeAllListeners('change');
      const reusable = finished && !foreign && patches.length === 0;
      const left = reusable && (await Promise.allSettled([home.observer?.leave()]))[0].status === 'fulfilled';
      await browser.release(home.tab, left);
    },
  };
  return tabs;
}
