import type { BrowserPool } from '../../assistant/browser/pool.ts';
import type { Finding } from '../../core/check/judge.ts';
import { UsageError } from '../../core/errors.ts';
import type { Fault } from '../../core/faults/fault.ts';
import type { StepReport } from '../../report/model/parts.ts';
import { judgeLive, type Review } from '../../run/live/live.ts';
import { createPlayer, type Player } from '../../run/play/play.ts';
import { settingOf } from '../../run/play/run.ts';
import { openSession, type SessionOptions } from '../../run/play/session.ts';
import { stepsFor } from '../../run/scenario/fit.ts';
import { merchantFor } from '../../run/scenario/goods.ts';
import type { Scenario, Step } from '../../run/scenario/load.ts';
import type { Testbed } from '../../testbed/testbed.ts';
import type { Sent } from './send.ts';
import { type ShopTab, shopTabOf, tabsFor } from './shop-tab.ts';

const MOST_STEPS = 200;

export interface StudioSessionOptions {
  testbed: SessionOptions;
  browser: BrowserPool;
  scenario?: Scenario;
  /** Absent for a session that nobody is shown. */
  watcher?: { onFinding(finding: Finding): void; onChange(): void };
}

/** One testbed in the studio, from one reset to the next. */
export interface StudioSession {
  testbed: Testbed;
  scenario?: Scenario;
  /** Those that are on, and there are no others: the tap reads this very list. */
  faults: Fault[];
  /** Those of them that are on only because the scenario or a mystery brought them, and that end with it. */
  brought: Set<Fault>;
  /** The scenario is a probe of someone else's party, which only the checks may judge. */
  probing: boolean;
  variables: Player['variables'];
  /** The steps of the scenario that apply to these parties. */
  script: Step[];
  /** Every step that was taken, from the scenario or from a form. */
  steps: StepReport[];
  /** Those that were the scenario's. */
  played: StepReport[];
  latest: Review;
  /** The last message that was sent by hand, until the scenario goes on. */
  sent?: Sent;
  tab: ShopTab;
  take: Player['take'];
  review(): Promise<void>;
  close(): Promise<void>;
}

/** The step of the scenario that is due, unless it is over. */
export function nextStep({ script, played, probing }: StudioSession): Step | undefined {
  const goesOn = played.every(({ status }) => status === 'passed' || (probing && status === 'unmet'));
  return goesOn ? script[played.length] : undefined;
}

export async function openStudioSession({
  testbed: given,
  browser,
  scenario,
  watcher,
}: StudioSessionOptions): Promise<StudioSession> {
  const faults = [...new Set([...(scenario?.faults ?? []), ...(given.faults ?? [])])];
  const setting = scenario && settingOf(scenario);
  const gates = [...(given.gates ?? []), ...(setting?.gates ?? [])];
  const options = { ...setting, ...given, merchant: merchantFor(scenario, given.merchant), gates, faults };
  const opened = await openSession(options, tabsFor(browser, given), scenario?.transport);
  const { testbed } = opened;
  const live = judgeLive(
    testbed,
    given.catalogue.checks,
    (finding) => watcher?.onFinding(finding),
    (review) => {
      session.latest = review;
      watcher?.onChange();
    },
  );
  const tab = shopTabOf(opened, watcher?.onChange);
  const probing = Boolean(given.target && scenario?.probe);
  const player = createPlayer({ ...opened, page: tab.driver }, probing);

  const session: StudioSession = {
    testbed,
    scenario,
    faults,
    brought: new Set(faults.filter((fault) => !given.faults?.includes(fault))),
    probing,
    variables: player.variables,
    script: scenario ? stepsFor(scenario, given.target) : [],
    steps: [],
    played: [],
    latest: { trace: testbed.trace(), judgement: { checks: [], findings: [] } },
    tab,
    async take(step) {
      if (session.steps.length >= MOST_STEPS) throw new UsageError(`A testbed takes ${MOST_STEPS} steps. Reset it.`);
      try {
        const taken = await (step.kind.key.startsWith('page.')
          ? tab.using(() => player.take(step))
          : player.take(step));
        session.steps.push(taken.report);
        return taken;
      } finally {
        testbed.tap.step = undefined;
      }
    },
    review: live.review,
    close() {
      live.stop();
      return opened.close(false);
    },
  };
  return session;
}
