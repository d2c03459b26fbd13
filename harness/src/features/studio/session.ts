import type { BrowserPool } from '../../assistant/browser/pool.ts';
import type { PageDriver } from '../../assistant/page/driver.ts';
import type { Finding } from '../../core/check/judge.ts';
import { UsageError } from '../../core/errors.ts';
import type { Fault } from '../../core/faults/fault.ts';
import type { StepReport } from '../../report/model/parts.ts';
import { judgeLive, type Review } from '../../run/live/live.ts';
import { createPlayer, type Player } from '../../run/play/play.ts';
import { settingOf } from '../../run/play/run.ts';
import { openSession } from '../../run/play/session.ts';
import { merchantFor } from '../../run/scenario/goods.ts';
import type { Scenario, Step } from '../../run/scenario/load.ts';
import type { TestbedOptions } from '../../testbed/options.ts';
import type { Testbed } from '../../testbed/testbed.ts';

const MOST_STEPS = 200;
/** The size of the assistant's tab, whose picture has to be legible in a column. */
const VIEWPORT = { width: 720, height: 600 };

export interface StudioSessionOptions {
  testbed: TestbedOptions;
  browser: BrowserPool;
  scenario?: Scenario;
  faults: readonly Fault[];
  onFinding(finding: Finding): void;
  onReview(): void;
}

/** One testbed in the studio, from one reset to the next. */
export interface StudioSession {
  testbed: Testbed;
  scenario?: Scenario;
  /** Those that are on. The tap reads this very list. */
  faults: Fault[];
  variables: Player['variables'];
  /** Every step that was taken, from the scenario or from a form. */
  steps: StepReport[];
  /** Those that were the scenario's. */
  played: StepReport[];
  latest: Review;
  /** The assistant's tab after the last step on the page, as a JPEG in base64. */
  picture?: string;
  take: Player['take'];
  /** Puts the tools that the page offers now into the trace. */
  listTools(): Promise<void>;
  review(): Promise<void>;
  close(): Promise<void>;
}

/** The step of the scenario that is due, unless it is over. */
export function nextStep({ scenario, played }: StudioSession): Step | undefined {
  return played.every(({ status }) => status === 'passed') ? scenario?.steps[played.length] : undefined;
}

/** A request may name what to open, and a browser would open a file or another host as readily as the shop. */
export function keptInShop(driver: PageDriver, shop: string): PageDriver {
  return {
    ...driver,
    async open(url, options) {
      if (new URL(url, shop).href.startsWith(`${shop}/`)) return driver.open(url, options);
      throw new Error(`The studio opens only pages of its own shop, and ${url} is none.`);
    },
  };
}

export async function openStudioSession({
  scenario,
  browser,
  onReview,
  ...given
}: StudioSessionOptions): Promise<StudioSession> {
  const faults = [...new Set([...(scenario?.faults ?? []), ...given.faults])];
  const setting = scenario && settingOf(scenario);
  const gates = [...(given.testbed.gates ?? []), ...(setting?.gates ?? [])];
  const merchant = merchantFor(scenario, given.testbed.merchant);
  // The browser goes nowhere but to our own parties, whose certificate is a throwaway.
  const context = { viewport: VIEWPORT, ignoreHTTPSErrors: given.testbed.tls !== undefined };
  const tabs = { ...browser, take: () => browser.take(context) };
  const opened = await openSession(
    { ...setting, ...given.testbed, merchant, gates, faults },
    tabs,
    scenario?.transport,
  );
  const { testbed } = opened;
  const page = async (): Promise<PageDriver> => keptInShop(await opened.page(), testbed.urls.page);
  const player = createPlayer({ ...opened, page });
  const live = judgeLive(testbed, given.testbed.catalogue.checks, given.onFinding, (review) => {
    session.latest = review;
    onReview();
  });

  async function photograph(): Promise<void> {
    const options = { type: 'jpeg', quality: 80, timeout: testbed.timeoutMs } as const;
    const image = await (await page()).byHand((tab) => tab.screenshot(options)).catch(() => undefined);
    session.picture = image?.toString('base64');
  }

  const session: StudioSession = {
    testbed,
    scenario,
    faults,
    variables: player.variables,
    steps: [],
    played: [],
    latest: { trace: testbed.trace(), judgement: { checks: [], findings: [] } },
    async take(step) {
      if (session.steps.length >= MOST_STEPS) throw new UsageError(`A testbed takes ${MOST_STEPS} steps. Reset it.`);
      try {
        const taken = await player.take(step);
        session.steps.push(taken.report);
        if (step.kind.key.startsWith('page.')) await photograph();
        return taken;
      } finally {
        testbed.tap.step = undefined;
      }
    },
    async listTools() {
      await (await page()).tools();
      if (!session.picture) await photograph();
    },
    review: live.review,
    close() {
      live.stop();
      return opened.close(false);
    },
  };
  return session;
}
