import { EventEmitter, once } from 'node:events';
import pLimit from 'p-limit';
import type { BrowserPool } from '../../assistant/browser/pool.ts';
import type { Catalogue } from '../../core/check/catalogue.ts';
import type { Finding } from '../../core/check/judge.ts';
import { UsageError } from '../../core/errors.ts';
import type { Fault } from '../../core/faults/fault.ts';
import type { Scenario } from '../../run/scenario/load.ts';
import type { TestbedOptions } from '../../testbed/testbed.ts';
import type { Mystery } from './mystery.ts';
import type { Draft } from './resend.ts';
import { nextStep, openSitting, type Sitting } from './sitting.ts';

/** A whole class presses Run at once. Steps wait their turn, so that none times out for want of a processor. */
const inTurn = pLimit(4);

export interface BenchOptions {
  testbed: TestbedOptions;
  browser: BrowserPool;
  onFinding?(finding: Finding): void;
}

/** One person's place in the studio. */
export interface Bench {
  catalogue: Catalogue;
  sitting: Sitting;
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

function portsOf({ testbed }: Sitting): TestbedOptions['ports'] {
  return Object.fromEntries(Object.entries(testbed.urls).map(([party, url]) => [party, Number(new URL(url).port)]));
}

export async function openBench({ testbed, browser, onFinding }: BenchOptions): Promise<Bench> {
  const { faults: atFirst = [] } = testbed;
  const events = new EventEmitter().setMaxListeners(0);
  let working: Promise<unknown> | undefined;

  const attending = {
    browser,
    onFinding: (finding: Finding): void => (bench.mystery && !bench.mystery.solved ? undefined : onFinding?.(finding)),
    onReview: (): void => bench.changed(),
  };

  const bench: Bench = {
    sitting: await openSitting({ ...attending, testbed, faults: atFirst }),
    catalogue: testbed.catalogue,
    round: 0,
    version: 0,
    open: !testbed.confined,
    switched: atFirst,
    async restart(scenario, faults = bench.switched, mystery = undefined) {
      const ports = bench.open ? portsOf(bench.sitting) : undefined;
      await bench.sitting.close();
      const sitting = await openSitting({ ...attending, testbed: { ...testbed, ports }, scenario, faults });
      Object.assign(bench, { sitting, mystery, draft: undefined, round: bench.round + 1 });
      bench.changed();
    },
    reset() {
      bench.switched = atFirst;
      return bench.restart();
    },
    async play(count = Number.POSITIVE_INFINITY) {
      const { sitting } = bench;
      for (let taken = 0; taken < count; taken++) {
        const step = nextStep(sitting);
        if (!step) return;
        const { report } = await inTurn(() => sitting.take(step));
        sitting.played.push(report);
        await sitting.review();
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
        bench.changed();
      }
    },
    changed() {
      bench.version += 1;
      events.emit('change');
    },
    change: (signal) => once(events, 'change', { signal }).catch(() => undefined),
    async close() {
      await working;
      await bench.sitting.close();
    },
  };
  return bench;
}
