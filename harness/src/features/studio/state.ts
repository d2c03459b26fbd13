import { EventEmitter, once } from 'node:events';
import pLimit from 'p-limit';
import type { BrowserPool } from '../../assistant/browser/pool.ts';
import type { Catalogue } from '../../core/check/catalogue.ts';
import type { Finding } from '../../core/check/judge.ts';
import { UsageError } from '../../core/errors.ts';
import type { Fault } from '../../core/faults/fault.ts';
import type { Scenario } from '../../run/scenario/load.ts';
import type { TestbedOptions } from '../../testbed/options.ts';
import type { Mystery } from './mystery.ts';
import type { Draft } from './resend.ts';
import { nextStep, openStudioSession, type StudioSession } from './session.ts';

/** A whole class presses Run at once. Steps wait their turn, so that none times out for want of a processor. */
const inTurn = pLimit(4);

export interface StudioStateOptions {
  testbed: TestbedOptions;
  browser: BrowserPool;
  onFinding?(finding: Finding): void;
}

/** One person's place in the studio. */
export interface StudioState {
  catalogue: Catalogue;
  session: StudioSession;
  /** Counts the resets. */
  round: number;
  /** Counts the changes that show. */
  version: number;
  /** Whether the parties are there for outside clients too. They then keep their ports over a reset. */
  open: boolean;
  /** The faults that every run starts with. */
  switched: readonly Fault[];
  mystery?: Mystery;
  draft?: Draft;
  /** Starts on a new testbed. */
  restart(scenario?: Scenario, faults?: readonly Fault[], mystery?: Mystery): Promise<void>;
  reset(): Promise<void>;
  /** Takes the scenario's next steps, by default all. */
  play(count?: number): Promise<void>;
  /** Does one thing at a time, and refuses a second. */
  alone<Result>(work: () => Promise<Result>): Promise<Result>;
  changed(): void;
  /** Resolves at the next change, or when the signal aborts. */
  change(signal: AbortSignal): Promise<unknown>;
  close(): Promise<void>;
}

function portsOf({ testbed }: StudioSession): TestbedOptions['ports'] {
  return Object.fromEntries(Object.entries(testbed.urls).map(([party, url]) => [party, Number(new URL(url).port)]));
}

export async function openStudioState({ testbed, browser, onFinding }: StudioStateOptions): Promise<StudioState> {
  const { faults: atFirst = [] } = testbed;
  const events = new EventEmitter().setMaxListeners(0);
  let working: Promise<unknown> | undefined;

  const attending = {
    browser,
    onFinding: (finding: Finding): void => (state.mystery && !state.mystery.solved ? undefined : onFinding?.(finding)),
    onReview: (): void => state.changed(),
  };

  const state: StudioState = {
    session: await openStudioSession({ ...attending, testbed, faults: atFirst }),
    catalogue: testbed.catalogue,
    round: 0,
    version: 0,
    open: !testbed.confined,
    switched: atFirst,
    async restart(scenario, faults = state.switched, mystery = undefined) {
      const ports = state.open ? portsOf(state.session) : undefined;
      await state.session.close();
      const session = await openStudioSession({ ...attending, testbed: { ...testbed, ports }, scenario, faults });
      Object.assign(state, { session, mystery, draft: undefined, round: state.round + 1 });
      state.changed();
    },
    reset() {
      state.switched = atFirst;
      return state.restart();
    },
    async play(count = Number.POSITIVE_INFINITY) {
      const { session } = state;
      for (let taken = 0; taken < count; taken++) {
        const step = nextStep(session);
        if (!step) return;
        const { report } = await inTurn(() => session.take(step));
        session.played.push(report);
        await session.review();
      }
    },
    async alone(work) {
      if (working) throw new UsageError('The last action is still under way. Try again in a moment.');
      const result = work();
      working = result.catch(() => undefined);
      try {
        return await result;
      } finally {
        working = undefined;
        state.changed();
      }
    },
    changed() {
      state.version += 1;
      events.emit('change');
    },
    change: (signal) => once(events, 'change', { signal }).catch(() => undefined),
    async close() {
      await working;
      await state.session.close();
    },
  };
  return state;
}
