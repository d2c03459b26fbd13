import { setTimeout as delay } from 'node:timers/promises';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { Config } from '../../config/format.ts';
import type { Target } from '../../target/target.ts';
import { openGate } from './gate.ts';
import type { BrowserPool } from './pool.ts';
import type { Tab } from './tab.ts';

/** Nothing tells that a page has registered all its tools, so it is given until its list and the network are quiet. */
const QUIET_MS = 200;
const LONGEST_MS = 3000;

/** The DevTools protocol asks anew at each redirect, so a credential never follows one to another origin. */
async function sendCredentials({ cdp }: Tab, byOrigin: Config['headers']): Promise<void> {
  const patterns = Object.keys(byOrigin).map((origin) => ({ urlPattern: `${origin}/*` }));
  if (patterns.length === 0) return;
  cdp.on('Fetch.requestPaused', ({ requestId, request }) => {
    const own = Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]);
    const merged = { ...byOrigin[new URL(request.url).origin], ...Object.fromEntries(own) };
    const headers = Object.entries(merged).map(([name, value]) => ({ name, value: String(value) }));
    cdp.send('Fetch.continueRequest', { requestId, headers }).catch(() => undefined);
  });
  await cdp.send('Fetch.enable', { patterns });
}

/** A tab for a page that is not ours, with the user's session and within the target's reach. */
export async function foreignTab(browser: BrowserPool, { config, reach }: Target): Promise<Tab> {
  const gate = await openGate(reach);
  const tab = await browser.take({
    storageState: config.storageState,
    // Chromium takes no extra authority from its caller.
    ignoreHTTPSErrors: config.ca !== undefined,
    acceptDownloads: false,
    proxy: { server: gate.url, bypass: '<-loopback>' },
  });
  // One slow image or tracker must not cost the whole page.
  tab.waitUntil = 'domcontentloaded';
  tab.page.context().once('close', gate.close);
  await sendCredentials(tab, config.headers);
  return tab;
}

export async function untilSettled({ page }: Tab, offered: () => Promise<Tool[]>): Promise<void> {
  const deadline = performance.now() + LONGEST_MS;
  await page.waitForLoadState('load', { timeout: LONGEST_MS }).catch(() => undefined);
  let idle = false;
  void page
    .waitForLoadState('networkidle', { timeout: LONGEST_MS })
    .catch(() => undefined)
    .then(() => {
      idle = true;
    });
  for (let before = -1; performance.now() < deadline; await delay(QUIET_MS)) {
    const { length } = await offered();
    if (length === before && (length > 0 || idle)) return;
    before = length;
  }
}
