import { createAssistant } from '../../assistant/assistant.ts';
import type { Camera } from '../../assistant/browser/camera.ts';
import type { BrowserPool } from '../../assistant/browser/pool.ts';
import { restoreClock } from '../../assistant/hooks.ts';
import { cancelLeftovers } from '../../assistant/leftovers.ts';
import { openPageDriver, type PageDriver } from '../../assistant/page/driver.ts';
import type { DirectTransport } from '../../core/config/format.ts';
import { within } from '../../core/deadline.ts';
import { consultCatalog } from '../../discovery/shop.ts';
import type { LeftOpen } from '../../report/model/parts.ts';
import type { TestbedOptions } from '../../testbed/options.ts';
import { startTestbed } from '../../testbed/testbed.ts';
import type { StepContext } from '../steps/step.ts';

/** A testbed with the assistant and the buyer in front of it, ready for steps. */
export interface Session extends StepContext {
  /** Cancels what was left open at someone else's business. `finished`: no step failed, so the tab is sound. */
  close(finished: boolean): Promise<void>;
}

export interface SessionOptions extends TestbedOptions {
  /** Gets what could not be cancelled at another's business, also when the run throws and so has no report. */
  onLeftOpen?(leftOpen: LeftOpen[]): void;
}

export async function openSession(
  options: SessionOptions,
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
        // A hook that fails has failed its step already.
        await restoreClock(testbed).catch(() => undefined);
        const leftOpen = options.target ? await cancelLeftovers(testbed, assistant) : [];
        options.onLeftOpen?.(leftOpen);
      } finally {
        await testbed.close();
      }
    },
  };
}
