import type { Browser, BrowserContextOptions, CDPSession, Page } from 'playwright-core';
import { evaluate } from './evaluate.ts';
import { nativeRuntime } from './native-runtime.ts';
import { polyfillRuntime } from './polyfill-runtime.ts';
import type { Runtime } from './runtime.ts';

/** A page in a browser context of its own. */
export interface Tab {
  page: Page;
  cdp: CDPSession;
  runtime: Runtime;
  /** How far a document has to load before `goto` returns. */
  waitUntil?: 'load' | 'domcontentloaded';
  goto(url: string, timeoutMs: number): Promise<void>;
}

export async function openTab(browser: Browser, options?: BrowserContextOptions): Promise<Tab> {
  const context = await browser.newContext(options);
  return tabOf(await context.newPage());
}

/** The page must not have navigated yet. */
export async function tabOf(page: Page): Promise<Tab> {
  const cdp = await page.context().newCDPSession(page);
  const [runtime] = await Promise.all([nativeRuntime(cdp), cdp.send('Page.enable')]);
  let probed = false;

  const tab: Tab = {
    page,
    cdp,
    runtime,
    async goto(url, timeout) {
      await page.goto(url, { timeout, waitUntil: tab.waitUntil });
      if (probed) return;
      probed = true;
      // Only a loaded document shows whether the browser has WebMCP: the DevTools domain answers either way.
      if (await evaluate(cdp, () => /\[native code\]/.test(String(document.modelContext?.registerTool)))) return;
      tab.runtime = await polyfillRuntime(cdp);
      await page.reload({ timeout, waitUntil: tab.waitUntil });
    },
  };
  return tab;
}
