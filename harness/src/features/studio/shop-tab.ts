import type { Tool } from '@seamline/protocols/webmcp/tool';
import pLimit from 'p-limit';
import type { BrowserPool } from '../../assistant/browser/pool.ts';
import type { PageDriver } from '../../assistant/page/driver.ts';
import type { Session } from '../../run/play/session.ts';
import type { TestbedOptions } from '../../testbed/options.ts';

/** The size of the assistant's tab, whose picture has to be legible in a column. */
const VIEWPORT = { width: 720, height: 600 };
/** A page that changes its route drops and registers several tools in a row. */
const SETTLE_MS = 150;

/** The assistant's tab as it is now. */
export interface ShopTab {
  /** Absent until the shop has been opened. */
  tools?: Tool[];
  /** A JPEG in base64. */
  picture?: string;
  driver(): Promise<PageDriver>;
  /** Opens the shop if need be, and brings the tools and the picture up to date. */
  look(): Promise<void>;
  /** Does something on the page, and then looks. */
  using<Result>(work: () => Promise<Result>): Promise<Result>;
}

/** A request may name what to open, and a browser would open a file or another host as readily as the shop. */
export function keptInShop(driver: PageDriver, shop: string): PageDriver {
  return {
    ...driver,
    async open(url, options) {
      if (new URL(url, shop).href.startsWith(`${new URL(shop).origin}/`)) return driver.open(url, options);
      throw new Error(`The studio opens only pages of its own shop, and ${url} is none.`);
    },
  };
}

/** Our own parties have a throwaway certificate. A tab for someone else's page brings its own settings, which win. */
export function tabsFor(browser: BrowserPool, { tls }: TestbedOptions): BrowserPool {
  return { ...browser, take: (own) => browser.take({ viewport: VIEWPORT, ignoreHTTPSErrors: Boolean(tls), ...own }) };
}

/** With `onChange`, somebody is shown the tab, and it is followed when the page changes by itself. */
export function shopTabOf({ page, testbed }: Session, onChange?: () => void): ShopTab {
  // A list that is taken during a call would seem to be part of it.
  const inTurn = pLimit(1);
  let timer: NodeJS.Timeout | undefined;

  async function look(): Promise<void> {
    const driver = await page();
    if (!tab.tools) driver.onChange(lookSoon);
    // This look takes in every change so far.
    clearTimeout(timer);
    timer = undefined;
    tab.tools = await driver.tools();
    const options = { type: 'jpeg', quality: 80, timeout: testbed.timeoutMs } as const;
    const image = await driver.byHand((shown) => shown.screenshot(options)).catch(() => undefined);
    tab.picture = image?.toString('base64') ?? tab.picture;
    onChange?.();
  }

  // A page that does not answer fails the step that needs it, which says so.
  const glance = (): Promise<void> => look().catch(() => undefined);

  function lookSoon(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      if (inTurn.activeCount > 0 || testbed.tap.step !== undefined) return lookSoon();
      void inTurn(glance);
    }, SETTLE_MS).unref();
  }

  const tab: ShopTab = {
    driver: async () => keptInShop(await page(), testbed.urls.page),
    look: () => inTurn(look),
    using: (work) => inTurn(() => work().finally(onChange && glance)),
  };
  return tab;
}
