import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestType,
} from '@playwright/test';
import * as z from 'zod';
import { type BrowserPool, createBrowserPool } from '../assistant/browser/pool.ts';
import { tabOf } from '../assistant/browser/tab.ts';
import { PARTIES, type Party } from '../core/parties.ts';
import { withWebMcp } from './launch-arguments.ts';
import { parseArgument } from './options.ts';
import { startOn } from './seamline.ts';
import type { Seamline, SeamlineOptions } from './types.ts';

export { expect } from '@playwright/test';

const ASSERT_HELD = z.literal([true, false, ...PARTIES]);

export interface SeamlineFixtures {
  /** Set it with `test.use`. With `assertHeld: false`, a test passes whatever the checks find; with a party, only its findings count. */
  seamlineOptions: SeamlineOptions & { assertHeld?: boolean | Party };
  /** A testbed of the test's own. Its tools are called in the test's `page`, which starts at the shop. */
  seamline: Seamline;
}

export const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & SeamlineFixtures,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
> = base.extend<SeamlineFixtures>({
  seamlineOptions: [{}, { option: true }],
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, args: withWebMcp(launchOptions.args) }),
    { scope: 'worker' },
  ],
  async seamline({ page, seamlineOptions }, use) {
    const { assertHeld = true, ...options } = seamlineOptions;
    const party = parseArgument(ASSERT_HELD, assertHeld, 'seamlineOptions.assertHeld');
    const discovery = createBrowserPool();
    const lent: BrowserPool = { ...discovery, take: () => tabOf(page), release: async () => undefined };
    const seamline = await startOn(options, lent, discovery);
    try {
      await seamline.open(seamline.urls.page);
      await use(seamline);
      if (party) await seamline.assertHeld(party === true ? undefined : party);
    } finally {
      await seamline.close();
    }
  },
});
