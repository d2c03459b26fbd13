import { createAssistant } from '../drivers/assistant.ts';
import type { Camera } from '../drivers/browser/camera.ts';
import type { BrowserPool } from '../drivers/browser/pool.ts';
import type { DirectTransport } from '../drivers/channel.ts';
import { within } from '../drivers/deadline.ts';
import { openPageDriver, type PageDriver } from '../drivers/page-driver.ts';
import { cancelLeftovers } from '../target/leftovers.ts';
import { consultCatalog } from '../target/shop.ts';
import { startTestbed, type TestbedOptions } from '../testbed/testbed.ts';
import type { Stage } from './step.ts';

/** A testbed with the assistant and the buyer in front of it, ready for steps. */
export interface Session extends Stage {
  /** Cancels what was left open at someone else's business. `finished`: no step failed, so the tab is sound. */
  close(finished: boolean): Promise<void>;
}

export async function openSession(
  options: TestbedOptions,
  browser: BrowserPool,
  transport?: DirectTransport,
  camera?: Camera,
): Promise<Session> {
  const testbed = await startTestbed({ transport, ...options });
  const assistant = createAssistant(testbed, transport);
  let driver: Promise<PageDriver> | undefined;
  return {
    testbed,
    assistant,
    page() {
      driver ??= consultCatalog(testbed, assistant).then(() => openPageDriver(testbed, browser, camera));
      return driver;
    },
    async close(finished) {
      try {
        const closing = (await driver?.catch(() => undefined))?.close(finished);
        // A tab that will not close goes with the browser, and must cost neither the report nor the cancellations.
        if (closing) await within(testbed.timeoutMs, closing, () => 'The tab does not close.').catch(() => undefined);
        if (options.target) await cancelLeftovers(options.target, testbed, assistant);
      } finally {
        await testbed.close();
      }
    },
  };
}
