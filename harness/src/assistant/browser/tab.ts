import { EventEmitter } from 'node:events';
import type { Browser, BrowserContextOptions, CDPSession, Page } from 'playwright-core';
import { evaluateApart, whenLoaded } from './evaluate.ts';
import { nativeRuntime } from './native-runtime.ts';
import { polyfillRuntime } from './polyfill-runtime.ts';
import type { Runtime, RuntimeName } from './runtime.ts';

/** A page in a browser context of its own. */
export interface Tab {
  page: Page;
  cdp: CDPSession;
  runtime: Runtime;
  /** How far a document has to load before `goto` returns. */
  waitUntil?: 'load' | 'domcontentloaded';
  /** It may go to origins that the user has not named, as far as the target's reach goes. */
  mayLeave?: boolean;
  /** Emits `change` when the tools on offer may have changed. */
  events: EventEmitter;
  /** Awaited when the page has put a question to the buyer, before the answer. */
  onQuestion?(): Promise<void>;
  /** Runs a script in each later document, after the polyfill and before the page's own, until it is taken back. */
  inject(source: string): Promise<() => Promise<void>>;
  goto(url: string, timeoutMs: number): Promise<void>;
}

export async function openTab(browser: Browser, options?: BrowserContextOptions, webmcp?: RuntimeName): Promise<Tab> {
  const context = await browser.newContext(options);
  return tabOf(await context.newPage(), webmcp);
}

/** The page must not have navigated yet. */
export async function tabOf(page: Page, webmcp?: RuntimeName): Promise<Tab> {
  const cdp = await page.context().newCDPSession(page);
  const events = new EventEmitter();
  const changed = (): void => void events.emit('change');
  const scripts = new Set<{ source: string; identifier: string }>();
  const add = (source: string): Promise<{ identifier: string }> =>
    cdp.send('Page.addScriptToEvaluateOnNewDocument', { source });
  const remove = ({ identifier }: { identifier: string }): Promise<unknown> =>
    cdp.send('Page.removeScriptToEvaluateOnNewDocument', { identifier });

  async function usePolyfill(): Promise<void> {
    tab.runtime = await polyfillRuntime(page, cdp, changed);
    for (const script of scripts) {
      await remove(script);
      Object.assign(script, await add(script.source));
    }
  }

  let probed = webmcp === 'polyfill';
  const tab: Tab = {
    page,
    cdp,
    events,
    runtime: await nativeRuntime(page, cdp, changed),
    async inject(source) {
      const script = { source, ...(await add(source)) };
      scripts.add(script);
      return async () => {
        if (scripts.delete(script)) await remove(script);
      };
    },
    async goto(url, timeout) {
      const options = { timeout, waitUntil: tab.waitUntil };
      // A URL that differs only in its fragment gets no new document by itself.
      if (!(await page.goto(url, options))) await page.reload(options);
      if (probed) return;
      probed = true;
      // Only a loaded document shows whether the browser has WebMCP: the DevTools domain answers either way.
      if (await whenLoaded(page, () => evaluateApart(cdp, undefined, () => 'modelContext' in document))) return;
      await usePolyfill();
      await page.reload(options);
    },
  };
  if (probed) await usePolyfill();
  return tab;
}
