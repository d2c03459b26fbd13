import { isDeepStrictEqual } from 'node:util';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import { unknownWord } from '../spelling.ts';
import type { Testbed } from '../testbed/testbed.ts';
import type { ToolCall, ToolList, ToolResult } from '../trace/trace.ts';
import { attend } from './browser/buyer.ts';
import { foreignTab, untilSettled } from './browser/foreign-tab.ts';
import type { BrowserPool } from './browser/pool.ts';
import { signInWindow } from './browser/sign-in.ts';
import type { Tab } from './browser/tab.ts';
import { within } from './deadline.ts';
import { type EmbeddedHost, embedCheckout, type Framing } from './embedded/host.ts';
import type { Escort } from './identity/buyers.ts';

export interface ToolErrand {
  name: string;
  input: object;
  /** What the buyer answers if the page asks. Without it nobody is at the screen. */
  confirm?: 'approve' | 'decline';
  deliberate?: boolean;
}

/** The assistant and the buyer, as far as they use the merchant's page. */
export interface PageDriver {
  open(url: string): Promise<Tool[]>;
  call(errand: ToolErrand): Promise<ToolResult>;
  /** The text that the page shows. */
  text(): Promise<string>;
  /** Plays the buyer on the authorization server's pages. */
  escort: Escort;
  /** Frames a checkout in a host page, in a tab of its own. */
  embed(framing: Framing): Promise<EmbeddedHost>;
  close(finished: boolean): Promise<void>;
}

const HOP = { protocol: 'webmcp', from: 'assistant', to: 'page' } as const;

export async function openPageDriver(testbed: Testbed, browser: BrowserPool): Promise<PageDriver> {
  const { tap, timeoutMs, urls, target } = testbed;
  const tab = await (target?.page ? foreignTab(browser, target) : browser.take());
  const patches = testbed.faults.filter(({ pageScript }) => pageScript);
  for (const { id, pageScript } of patches) {
    await tab.page.addInitScript({ content: pageScript });
    testbed.injections.push({ fault: id });
  }
  const hostTabs: Tab[] = [];
  let opened = false;
  let listed: { seen: ToolList['request'] & { tools: Tool[] }; tools: Tool[] } | undefined;

  const onOffer = (): Promise<Tool[]> => within(timeoutMs, tab.runtime.tools(), () => 'The page does not respond.');

  /** The tools on offer. They go into the trace whenever they or the URL have changed. */
  async function tools(): Promise<Tool[]> {
    const offered = await onOffer();
    const seen = { url: tab.page.url(), tools: offered };
    if (listed && isDeepStrictEqual(seen, listed.seen)) return listed.tools;
    const opening = { ...HOP, operation: 'tools', kind: 'tools', request: { url: seen.url } } as const;
    listed = { seen, ...(await tap.pass<ToolList>(opening, async () => ({ tools: offered }))) };
    return listed.tools;
  }

  async function open(url: string): Promise<Tool[]> {
    opened = true;
    await tab.goto(new URL(url, urls.page).href, timeoutMs);
    if (target?.page) await untilSettled(tab, onOffer);
    return tools();
  }

  function invoke({ name, confirm }: ToolErrand, input: unknown): Promise<ToolResult> {
    const hint = confirm ? '' : ' If it waits for the buyer, add "confirm: approve" to the step.';
    const call = (): Promise<ToolResult> =>
      within(timeoutMs, tab.runtime.invoke(name, input), () => `${name} did not answer within ${timeoutMs} ms.${hint}`);
    if (!confirm) return call();
    return attend(tab, confirm, call, (shown) =>
      tap.decide({ askedBy: 'page', shown, approved: confirm === 'approve' }),
    );
  }

  return {
    open,
    escort: (url, signIn) => signInWindow(tab, url, signIn, timeoutMs),
    async call(errand) {
      const { name, input, deliberate } = errand;
      if (!opened) await open(urls.page);
      const missing = async (): Promise<string> =>
        `${unknownWord(
          'tool',
          name,
          (await tools()).map((tool) => tool.name),
        )} (at ${tab.page.url()})`;
      await within(timeoutMs, tab.runtime.offered(name), missing);
      const tool = (await tools()).find((one) => one.name === name);
      if (!tool) throw new Error(await missing());
      const request = { url: tab.page.url(), tool, input };
      return tap.pass<ToolCall>({ ...HOP, operation: name, deliberate, kind: 'tool', request }, (delivered) =>
        invoke(errand, delivered.input),
      );
    },
    async text() {
      if (!opened) await open(urls.page);
      return tab.page.innerText('body', { timeout: timeoutMs });
    },
    async embed(framing) {
      const hostTab = await (target ? foreignTab(browser, target) : browser.take());
      hostTabs.push(hostTab);
      return embedCheckout(testbed, hostTab, framing);
    },
    async close(finished) {
      await Promise.all(hostTabs.map((hostTab) => browser.release(hostTab, false)));
      await browser.release(tab, finished && patches.length === 0 && !target?.page);
    },
  };
}
