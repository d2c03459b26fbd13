import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { Page } from 'playwright-core';
import { within } from '../../core/deadline.ts';
import { unknownWord } from '../../core/spelling.ts';
import type { Arrival, PageContent } from '../../core/trace/page.ts';
import type { ToolList, ToolResult } from '../../core/trace/trace.ts';
import type { ActiveFaults, Parties, Timing, Traffic } from '../../testbed/parts.ts';
import type { Camera } from '../browser/camera.ts';
import { contentInPage } from '../browser/content.ts';
import { evaluate, evaluateLoaded } from '../browser/evaluate.ts';
import { foreignTab } from '../browser/foreign-tab.ts';
import { backInPage, followInPage, linksInPage } from '../browser/links.ts';
import type { BrowserPool } from '../browser/pool.ts';
import { signInWindow } from '../browser/sign-in.ts';
import type { Tab } from '../browser/tab.ts';
import type { Framing } from '../embedded/answers.ts';
import { type EmbeddedHost, embed } from '../embedded/host.ts';
import type { SignInFlow } from '../identity/buyers.ts';
import { callTool, PAGE_HOP, type ToolRequest } from './call.ts';
import { openPageTabs } from './tabs.ts';

/** The assistant and the buyer, as far as they use the merchant's page. */
export interface PageDriver {
  /**
   * With `observe`, all that the page does from now on is recorded, as it always is on a foreign page.
   * `patienceMs` is how long an observed page is given for its first tool.
   */
  open(url: string, options?: { observe?: boolean; withoutWebMcp?: boolean; patienceMs?: number }): Promise<Tool[]>;
  /** The tools on offer. They go into the trace whenever they or the URL have changed. */
  tools(): Promise<Tool[]>;
  /** The listener is called when the tools on offer may have changed. */
  onChange(listener: () => void): void;
  /** Leaves an observed page alone for that long, and records its tools whenever they change. */
  idle(durationMs: number): Promise<void>;
  call(wanted: ToolRequest): Promise<ToolResult>;
  /** The text that the page shows. */
  text(): Promise<string>;
  /** Puts what the page shows, and its schema.org data, into the trace. */
  read(): Promise<unknown>;
  /** Acts on the page as a person does. */
  byHand<Result>(action: (page: Page) => Promise<Result>): Promise<Result>;
  url(): string;
  links(): Promise<string[]>;
  /** Follows a link and comes back, if the page routes it within its document. */
  detour(url: string): Promise<void>;
  /** Plays the buyer on the authorization server's pages. */
  flow: SignInFlow;
  /** Frames a checkout or cart in a host page, in a tab of its own. */
  embed(framing: Framing): Promise<EmbeddedHost>;
  /** Lends a tab that shows nothing of the shop, and is not used again. */
  inOwnTab(use: (tab: Tab) => Promise<void>): Promise<void>;
  close(finished: boolean): Promise<void>;
}

const MOST_IDLE_LISTS = 20;

function textInPage(): string {
  return document.body?.innerText ?? '';
}

export async function openPageDriver(
  testbed: Parties & Traffic & Timing & ActiveFaults,
  browser: BrowserPool,
  camera?: Camera,
): Promise<PageDriver> {
  const { tap, timeoutMs, urls, target } = testbed;
  const tabs = await openPageTabs(testbed, browser, camera);
  let { tab, observer } = tabs.front;
  let hosting: { tab: Tab; host?: EmbeddedHost } | undefined;
  let opened = false;
  let listed: { seen: unknown; tools: Tool[] } | undefined;

  const answered = <Result>(work: Promise<Result>): Promise<Result> =>
    within(timeoutMs, work, () => 'The page does not respond.');

  /** An arrival is always recorded, and otherwise only a change. */
  async function list(arrival?: Arrival, content?: PageContent): Promise<Tool[]> {
    const tools = arrival === 'without' ? [] : await answered(tab.runtime.tools());
    // A page in which discovery found no tools is only read, and gives the checks of WebMCP nothing to pass.
    const page = target && !target.page && !target.mocks ? undefined : observer?.view();
    const request = { url: tab.page.url(), runtime: tab.runtime.name };
    const seen = [request, tools, page?.mishaps];
    if (listed && !content && !(page && arrival) && isDeepStrictEqual(seen, listed.seen)) return listed.tools;
    const response = page ? { tools, page: { ...page, arrival: arrival ?? 'action' } } : { tools };
    const opening = { ...PAGE_HOP, operation: 'tools', kind: 'tools', request } as const;
    listed = {
      seen,
      tools: (await tap.pass<ToolList>(opening, async () => ({ ...response, ...(content && { content }) }))).tools,
    };
    return listed.tools;
  }

  async function open(url: string, options: Parameters<PageDriver['open']>[1] = {}): Promise<Tool[]> {
    const { href, origin } = new URL(url, urls.page);
    await tabs.prepare(origin, Boolean(options.observe || options.withoutWebMcp));
    ({ tab, observer } = tabs.front);
    opened = true;
    const arrival = options.withoutWebMcp ? 'without' : 'load';
    await (observer ? observer.load(href, arrival) : tab.goto(href, timeoutMs));
    // A page that had tools when it was discovered is given time to register them again.
    const hadTools = href === target?.page?.url && target.page.tools.length > 0;
    if (arrival === 'load') await observer?.awaitTools(options.patienceMs ?? (hadTools ? timeoutMs : 0));
    return list(arrival);
  }

  async function ready(): Promise<void> {
    if (!opened) await open(urls.page);
  }

  async function arrive(arrival: Arrival): Promise<void> {
    await observer?.settle(arrival);
    await list(arrival);
  }

  async function byHand<Result>(action: (page: Page) => Promise<Result>): Promise<Result> {
    await ready();
    return action(tab.page);
  }

  async function stopHosting(): Promise<void> {
    if (hosting) await browser.release(hosting.tab, !target && (await hosting.host?.leave()) === true);
    hosting = undefined;
  }

  return {
    open,
    tools: () => ready().then(() => list()),
    onChange: (listener) => void tab.events.on('change', listener),
    async idle(durationMs) {
      await ready();
      const lists = [list('idle')];
      const note = (): unknown => lists.length < MOST_IDLE_LISTS && lists.push(list('idle').catch(() => []));
      tab.events.on('change', note);
      await Promise.all([lists[0], delay(durationMs)]).finally(() => tab.events.off('change', note));
      await Promise.all([...lists, list('idle')]);
    },
    async call(wanted) {
      const { name, ifAbsent = '' } = wanted;
      await ready();
      async function missing(): Promise<string> {
        const names = (await list()).map((tool) => tool.name);
        return `${unknownWord('tool', name, names)} (at ${tab.page.url()}) ${ifAbsent}`.trim();
      }
      await within(timeoutMs, tab.runtime.offered(name), missing);
      const tool = (await list()).find((one) => one.name === name);
      if (!tool) throw new Error(await missing());
      const result = await callTool(testbed, tab, observer, tool, wanted);
      if (observer) await list();
      return result;
    },
    text: () => byHand(() => answered(evaluateLoaded(tab, textInPage))),
    read: () => byHand(async () => list(undefined, await answered(evaluateLoaded(tab, contentInPage)))),
    byHand,
    url: () => tab.page.url(),
    links: () => answered(evaluateLoaded(tab, linksInPage)),
    async detour(url) {
      const from = tab.page.url();
      if (!(await answered(evaluate(tab.cdp, followInPage, url)))) return;
      await arrive('link');
      if (tab.page.url() === from) return;
      // A page that replaced its entry in the history, or its whole document, has no way back within the document.
      const returned = await answered(evaluate(tab.cdp, backInPage)).then(
        () => true,
        () => false,
      );
      await (returned ? arrive('back') : open(from));
    },
    flow: (url, signIn) => signInWindow(tab, url, signIn, timeoutMs),
    async embed(framing) {
      await stopHosting();
      hosting = { tab: await (target ? foreignTab(browser, target) : browser.take()) };
      hosting.host = await embed(testbed, hosting.tab, framing);
      return hosting.host;
    },
    async inOwnTab(use) {
      const own = await (target ? foreignTab(browser, target) : browser.take());
      await use(own).finally(() => browser.release(own, false));
    },
    async close(finished) {
      await stopHosting();
      await tabs.close(finished);
    },
  };
}
