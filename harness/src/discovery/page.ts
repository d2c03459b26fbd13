import type { Transport } from '@seamline/protocols/http';
import type { BrowserPool } from '../assistant/browser/pool.ts';
import { openPageDriver } from '../assistant/page/driver.ts';
import { stepsBefore } from '../assistant/page/tabs.ts';
import type { Catalogue } from '../core/check/catalogue.ts';
import { messageOf, SetupError } from '../core/errors.ts';
import { toolLists } from '../core/trace/trace.ts';
import type { Miss, Target } from '../testbed/target/target.ts';
import { startTestbed } from '../testbed/testbed.ts';
import { follow, isHtml } from './documents.ts';

/** How long a page is given for its first tool, if the user has not said that it has any. */
const UNNAMED_PATIENCE_MS = 2000;

/** The page at a URL with the tools that it offers. No browser is launched unless the URL answers HTML. */
export async function findPage(
  url: string,
  send: Transport,
  target: Target,
  { browser, timeoutMs, as, catalogue }: { catalogue: Catalogue; browser: BrowserPool; timeoutMs: number; as?: string },
): Promise<NonNullable<Target['page']> | Miss[]> {
  // A page behind a login answers only the browser, which has the session.
  if (!target.config.storageState && stepsBefore(target, url).length === 0) {
    const arrival = await follow(url, send, { accept: 'text/html' });
    if ('why' in arrival) return [arrival];
    if (!isHtml(arrival)) return [{ url, why: 'is not an HTML page', shows: 'absent' }];
  }
  const testbed = await startTestbed({
    target: { ...target, page: { url, tools: [] } },
    timeoutMs,
    catalogue,
    ports: {},
  });
  try {
    const driver = await openPageDriver(testbed, browser);
    const named = as === 'page' || target.config.targets.page !== undefined;
    const patienceMs = named ? timeoutMs : Math.min(timeoutMs, UNNAMED_PATIENCE_MS);
    const tools = await driver.open(url, { patienceMs }).finally(() => driver.close(false));
    const { request, response } = toolLists(testbed.trace()).at(-1) ?? {};
    const { mishaps = [], trialTokens = [] } = response?.page ?? {};
    // A page whose every registration goes wrong is the one that most needs checking.
    if (tools.length + mishaps.length === 0)
      return [{ url, why: 'is an HTML page without WebMCP tools', shows: 'no tools' }];
    return { url, tools, runtime: request?.runtime, inTrial: trialTokens.length > 0 };
  } catch (error) {
    if (error instanceof SetupError) throw error;
    // Without a browser nothing is known of the page, and it must not seem to have lost its tools.
    await browser.requireAlive();
    return [{ url, why: `could not be opened in a browser: ${messageOf(error).split('\n')[0]}`, shows: 'down' }];
  } finally {
    await testbed.close();
  }
}
