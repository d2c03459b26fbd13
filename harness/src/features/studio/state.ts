import { EventEmitter, once } from 'node:events';
import pLimit from 'p-limit';
import type { BrowserPool } from '../../assistant/browser/pool.ts';
import type { Catalogue } from '../../core/check/catalogue.ts';
import type { Finding } from '../../core/check/judge.ts';
import { UsageError } from '../../core/errors.ts';
import type { Fault } from '../../core/faults/fault.ts';
import { byParty, PARTIES } from '../../core/parties.ts';
import type { SessionOptions } from '../../run/play/session.ts';
import type { Scenario } from '../../run/scenario/load.ts';
import { SAMPLE_MERCHANT } from '../../testbed/merchant/goods.ts';
import { foreignUrls } from '../../testbed/outbound/filter.ts';
import type { Mystery } from './mystery.ts';
import type { Draft } from './resend.ts';
import { nextStep, openStudioSession, type StudioSession } from './session.ts';

/** A whole class presses Run at once. Steps wait their turn, so that none times out for want of a processor. */
const inTurn = pLimit(4);

export interface StudioStateOptions {
  testbed: SessionOptions;
  browser: BrowserPool;
  onFinding?(finding: Finding): void;
}

interface Start {
  scenario?: Scenario;
  /** Beside the scenario's own. By default, those that are on stay on. */
  faults?: readonly Fault[];
  /** With our parties and the sample goods, which lessons and mysteries are written for. */
  sample?: boolean;
  mystery?: Mystery;
}

/** One person's place in the studio. */
export interface StudioState {
  options: StudioStateOptions;
  catalogue: Catalogue;
  session: StudioSession;
  /** Counts the resets. */
  round: number;
  /** Counts the changes that show. */
  version: number;
  /** The action that is under way. */
  working?: Promise<unknown>;
  /** How many answers to exercises are being verified. */
  verifying: number;
  mystery?: Mystery;
  draft?: Draft;
  /** Starts on a new testbed. */
  restart(start: Start): Promise<void>;
  reset(): Promise<void>;
  /** Does one thing at a time, and refuses a second. */
  alone<Result>(work: () => Promise<Result>): Promise<Result>;
  changed(): void;
  /** Resolves at the next change, or when the signal aborts. */
  change(signal: AbortSignal): Promise<unknown>;
  close(): Promise<void>;
}

/** Takes the scenario's next steps, by default all. `afterEach` is awaited between them. */
export async function playOn(
  session: StudioSession,
  count = Number.POSITIVE_INFINITY,
  afterEach = session.review,
): Promise<void> {
  for (let taken = 0; taken < count; taken++) {
    const step = nextStep(session);
    if (!step) return;
    session.sent = undefined;
    const { report } = await inTurn(() => session.take(step));
    session.played.push(report);
    await afterEach();
  }
}

/** Parties that outside clients can call keep their ports over a reset. */
function portsOf({ testbed: { urls, target } }: StudioSession, { ports, confined }: SessionOptions): typeof ports {
  const ours = PARTIES.filter((party) => !(target && party in foreignUrls(target)));
  return confined ? undefined : { ...ports, ...byParty(ours, (party) => Number(new URL(urls[party]).port)) };
}

export async function openStudioState(options: StudioStateOptions): Promise<StudioState> {
  const { testbed, browser, onFinding } = options;
  const events = new EventEmitter().setMaxListeners(0);
  const watcher = {
    onFinding: (finding: Finding): void => (state.mystery && !state.mystery.solved ? undefined : onFinding?.(finding)),
    onChange: (): void => state.changed(),
  };
  const first = await openStudioSession({ testbed, browser, watcher });
  const ports = portsOf(first, testbed);
  // An outside client's keys go on working.
  const merchant = testbed.merchant && { ...SAMPLE_MERCHANT, apiKeys: testbed.merchant.apiKeys };
  const ours = { target: undefined, merchant, gates: [], lenient: false };

  const state: StudioState = {
    options,
    session: first,
    catalogue: testbed.catalogue,
    round: 0,
    version: 0,
    verifying: 0,
    async restart({ scenario, sample, mystery, ...given }) {
      const { session: last } = state;
      const faults = given.faults ?? last.faults.filter((fault) => !last.brought.has(fault));
      await last.close();
      const next = { ...testbed, ...(sample && ours), ports, faults };
      const session = await openStudioSession({ testbed: next, browser, scenario, watcher });
      Object.assign(state, { session, mystery, draft: undefined, round: state.round + 1 });
      state.changed();
    },
    reset: () => state.restart({ faults: testbed.faults ?? [] }),
    async alone(work) {
      if (state.working) throw new UsageError('The last action is still under way. Try again in a moment.');
      const result = work();
      state.working = result.catch(() => undefined);
      state.changed();
      try {
        return await result;
      } finally {
        state.working = undefined;
        state.changed();
      }
    },
    changed() {
      state.version += 1;
      events.emit('change');
    },
    change: (signal) => once(events, 'change', { signal }).catch(() => undefined),
    async close() {
      // A browser that waits for a change learns at once that its seat is gone.
      state.changed();
      await state.working;
      await state.session.close();
    },
  };
  return state;
}
