import { once } from 'node:events';
import { createRequire } from 'node:module';
import type { Browser, BrowserContextOptions, BrowserType } from 'playwright-core';
import { within } from '../../core/deadline.ts';
import { messageOf, SetupError } from '../../core/errors.ts';
import type { Environment } from '../../report/model/parts.ts';
import { ensureBrowser } from './find.ts';
import type { RuntimeName } from './runtime.ts';
import { openTab, type Tab } from './tab.ts';
import { isAlive, whenHung } from './watchdog.ts';

export interface BrowserOptions {
  headed?: boolean;
  /** No picture will be taken of a tab. */
  unseen?: boolean;
  /** Finds the browser to launch, in place of a search of this machine. */
  executable?(): Promise<string>;
  /** No tab serves a second run. */
  freshContexts?: boolean;
  /** The endpoint of a Playwright server, whose browser is used in place of one on this machine. */
  browserServer?: string;
  /** `polyfill` leaves the browser's own WebMCP switched off. */
  webmcp?: RuntimeName;
}

/** One browser for a whole run. It is launched when the first tab is wanted. */
export interface BrowserPool {
  environment: Environment;
  /** With `context`, the tab is always a new one. */
  take(context?: BrowserContextOptions): Promise<Tab>;
  /** Only a tab that showed our own page, unpatched and to the end, may serve another run. */
  release(tab: Tab, reusable: boolean): Promise<void>;
  /** Throws if the browser was started and has died or hung since. */
  requireAlive(): Promise<void>;
  close(): Promise<void>;
}

/** How long a browser may take to answer at all, to open a tab, or to close. */
const PATIENCE_MS = 30_000;
const HUNG = 'The browser has stopped answering.';
const NO_DISPLAY =
  '--headed needs a screen, and DISPLAY is not set. If an MCP client starts Seamline, pass DISPLAY and XAUTHORITY under "env" in its config.';

export const WEBMCP_FLAG = '--enable-features=WebMCP';

/** Chromium otherwise builds a frame and its compositor anew for each document, which a page cannot tell. */
const KEEP_FRAMES = 'RenderDocument:level/crashed-frame';

/** A batch that used the polyfill even once says so. */
export function noteRuntime(environment: Environment, used: Environment['webmcp']): void {
  if (used && environment.webmcp !== 'polyfill') environment.webmcp = used;
}

/** Chromium heeds only the last `--enable-features`. */
export function launchArguments(webmcp?: RuntimeName): string[] {
  return webmcp === 'polyfill'
    ? ['--disable-gpu', `--enable-features=${KEEP_FRAMES}`, '--disable-blink-features=WebMCP']
    : ['--disable-gpu', `${WEBMCP_FLAG},${KEEP_FRAMES}`];
}

/** Not `import`, for which Node would first scan megabytes of CommonJS for their exports. */
function chromium(): BrowserType {
  return createRequire(import.meta.url)('playwright-core').chromium;
}

async function launch({ headed, webmcp, executable }: BrowserOptions): Promise<Browser> {
  const executablePath = (await executable?.()) ?? ensureBrowser(headed);
  const args = launchArguments(webmcp);
  return chromium()
    .launch({ executablePath, headless: !headed, args, handleSIGINT: false, handleSIGTERM: false })
    .catch((error: unknown) => {
      if (headed && process.platform === 'linux' && !process.env.DISPLAY) throw new SetupError(NO_DISPLAY);
      throw new SetupError(
        `${executablePath} did not start: ${messageOf(error).split('\n')[0]}\nName another in SEAMLINE_BROWSER.`,
      );
    });
}

/** The remote browser reaches the testbed's loopback ports through the same connection. */
async function connect(endpoint: string): Promise<Browser> {
  return chromium()
    .connect(endpoint, { exposeNetwork: '<loopback>', timeout: 30_000 })
    .catch(() => {
      // Neither the URL's path nor the cause, which repeats it: the path is the server's secret.
      throw new SetupError(
        `No Playwright server of the same version answers at ${URL.parse(endpoint)?.host ?? 'that URL'}.`,
      );
    });
}

export function createBrowserPool(options: BrowserOptions = {}, patienceMs = PATIENCE_MS): BrowserPool {
  const environment: Environment = { browser: null, webmcp: null };
  const idle: Tab[] = [];
  // Most of what a frame costs goes by its area.
  const plain = options.unseen && !options.headed ? { viewport: { width: 320, height: 240 } } : undefined;
  let launched: Promise<Browser> | undefined;
  const hang = new AbortController();
  const hung = once(hang.signal, 'abort');

  /** Playwright kills a browser that does not close within 30 s, which fails every call that still waits for it. */
  function giveUp(browser: Browser): string {
    hang.abort();
    browser.close().catch(() => undefined);
    return HUNG;
  }

  async function start(): Promise<Browser> {
    const browser = await (options.browserServer ? connect(options.browserServer) : launch(options));
    void whenHung(browser, patienceMs).then(() => giveUp(browser));
    return browser;
  }

  return {
    environment,
    async take(context) {
      if (hang.signal.aborted) throw new SetupError(HUNG);
      launched ??= start();
      const browser = await launched;
      environment.browser = browser.version();
      const spare = context ? undefined : idle.pop();
      return spare ?? within(patienceMs, openTab(browser, context ?? plain, options.webmcp), () => giveUp(browser));
    },
    async release(tab, reusable) {
      noteRuntime(environment, tab.runtime.name);
      // Our page keeps nothing in the browser but a cookie, and each testbed has an origin of its own.
      const cleared =
        reusable &&
        !options.freshContexts &&
        (await tab.page
          .context()
          .clearCookies()
          .then(
            () => true,
            () => false,
          ));
      if (cleared) idle.push(tab);
      else
        await tab.page
          .context()
          .close()
          .catch(() => undefined);
    },
    async requireAlive() {
      const browser = await launched;
      const alive = !browser || (await Promise.race([isAlive(browser), hung]));
      if (hang.signal.aborted) throw new SetupError(`${HUNG} The runs that had finished are reported.`);
      if (!alive) throw new SetupError('The browser has died. The runs that had finished are reported.');
    },
    async close() {
      const browser = await launched?.catch(() => undefined);
      if (browser) await within(patienceMs, Promise.race([browser.close(), hung]), () => HUNG).catch(() => undefined);
    },
  };
}
