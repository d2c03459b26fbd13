import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type BrowserOptions, type BrowserPool, createBrowserPool } from '../../assistant/browser/pool.ts';
import { SetupError } from '../../core/errors.ts';
import { need } from '../../discovery/need.ts';
import { foundAt } from '../../discovery/summary.ts';
import { pack, unpackOnDemand } from '../../report/model/packed.ts';
import type { Environment, Found, LeftOpen } from '../../report/model/parts.ts';
import type { RunReport } from '../../report/model/report.ts';
import { redact } from '../../report/secrets/redact.ts';
import { NO_PROFILE, profileProblem } from '../../testbed/target/profile-access.ts';
import type { Target } from '../../testbed/target/target.ts';
import { type Plan, type RunSettings, runScenario, withBrowserAlive } from '../play/run.ts';
import { GENERATING } from '../scenario/step-kinds.ts';

/** A thread that takes plans. */
export interface Runner<Planned> {
  /** Nobody waits for this: until then the other threads take the plans. */
  ready?: Promise<void>;
  /** Notes in `environment` which browser it has used. */
  run(plan: Planned, environment: Environment): Promise<RunReport>;
}

export interface BatchSettings extends BrowserOptions, Omit<RunSettings, 'browser'> {
  /** A browser that the caller has opened, and will close. */
  browser?: BrowserPool;
  /** Further threads, which the caller has started and will end. */
  threads?: readonly Runner<Plan>[];
  workers?: number;
  /** No further run starts once it is aborted. */
  signal?: AbortSignal;
  onRun?(run: RunReport): void;
  /** Rejects with a `SetupError` if a server that was started for the batch has died. */
  requireServers?(hint: string): Promise<void>;
}

export interface Batch {
  environment: Environment;
  /** What discovery found, where a party is not ours. */
  found?: Found[];
  leftOpen?: LeftOpen[];
  /** Those that finished, in the order of their plans. */
  runs: RunReport[];
  /** Why some runs did not take place. */
  interruption?: string;
}

/** The runs of a longer batch are kept compressed. */
const MOST_PLAIN_RUNS = 300;

export const MOST_CORES = 8;
/** As many as a browser opens connections. Probes get more at a shop that may take orders, since that is no live one. */
export const FOREIGN_WORKERS = { usually: 6, sandbox: 12 };

/**
 * A fixed port serves one testbed at a time. Runs on another's parties mostly wait, so cores do not limit them. One on
 * ours waits for the browser about half of the time.
 */
export function workersFor({ target, workers }: BatchSettings, perCore = 2): number {
  if (target && Object.keys({ ...target.config.ports, ...target.config.taps }).length > 0) return 1;
  if (!target) return workers ?? perCore * Math.min(availableParallelism(), MOST_CORES);
  return workers ?? FOREIGN_WORKERS[!target.mocks && target.config.allow.orders ? 'sandbox' : 'usually'];
}

/** An outage at the user's business would hit every other run too, and so would a move of its clock. */
function needsQuiet({ scenario }: Plan, { config }: Target): boolean {
  const quiet = [need('hook', 'storeDown'), config.hooks.clock && 'clock'];
  return scenario.steps.some(({ needs }) => needs.some((one) => quiet.some((kind) => isDeepStrictEqual(one, kind))));
}

/** A step that generates its requests sends about as many as this many others. */
const GENERATED_LENGTH = 30;

/** A guess at how long a plan runs. Only a long probe is split into shares, so each share ranks as the whole probe. */
function lengthOf({ scenario: { steps, shares = 1 } }: Plan): number {
  return shares * steps.reduce((sum, { kind }) => sum + (GENERATING.includes(kind) ? GENERATED_LENGTH : 1), 0);
}

export function runAll(plans: readonly Plan[], settings: BatchSettings): Promise<Batch> {
  const { target, threads } = settings;
  // A user's scenarios start in their order. Probes have none, and a long one would otherwise be left to end alone.
  const length = target?.mocks === false ? lengthOf : undefined;
  return runEach(plans, settings, runScenario, {
    threads,
    length,
    alone: target && ((plan) => needsQuiet(plan, target)),
  });
}

interface Schedule<Planned> {
  threads?: readonly Runner<Planned>[];
  /** The longest plans start first, except on the second worker, which begins with the shortest to have a result early. */
  length?(plan: Planned): number;
  /** These follow the others, one at a time. */
  alone?(plan: Planned): boolean;
}

/** Runs plans of any kind side by side, with a browser for each thread. */
export async function runEach<Planned>(
  plans: readonly Planned[],
  settings: BatchSettings,
  runOne: (plan: Planned, settings: BatchSettings & RunSettings) => Promise<RunReport>,
  { threads = [], length, alone }: Schedule<Planned> = {},
): Promise<Batch> {
  const browser = settings.browser ?? createBrowserPool({ ...settings, unseen: !settings.detailed });
  const leftOpen: LeftOpen[] = [];
  function onLeftOpen(more: LeftOpen[]): void {
    leftOpen.push(...more);
    settings.onLeftOpen?.(more);
  }
  const here: Runner<Planned> = {
    async run(plan) {
      const report = await withBrowserAlive(browser, runOne(plan, { ...settings, browser, onLeftOpen }));
      await settings.requireServers?.(`Under way was: ${report.rerun}`);
      return plans.length > MOST_PLAIN_RUNS ? unpackOnDemand(pack(report)) : report;
    },
  };
  const finished: RunReport[] = [];
  let interruption: string | undefined;

  /** Several of these may share one queue. */
  async function work(
    runner: Runner<Planned>,
    queue: [number, Planned][],
    end: 'shift' | 'pop' = 'shift',
  ): Promise<void> {
    for (let next = queue[end](); next; next = queue[end]()) {
      const [place, plan] = next;
      // Node hears of a Ctrl-C only after the sockets that were ready with it, and those may have carried a whole run.
      await setImmediate();
      if (settings.signal?.aborted) interruption ??= 'Interrupted.';
      if (interruption) return;
      try {
        finished[place] = await runner.run(plan, browser.environment);
        settings.onRun?.(finished[place]);
      } catch (error) {
        if (!(error instanceof SetupError)) throw error;
        interruption ??= error.message;
      }
    }
  }

  async function sideBySide(queue: [number, Planned][]): Promise<void> {
    const all = [here, ...threads];
    const workers = Array.from({ length: workersFor(settings) }, (_, index) => all[index % all.length] ?? here);
    const drained = Promise.all(
      workers
        .filter((one) => one === here)
        .map((one, index) => work(one, queue, length && index === 1 ? 'pop' : 'shift')),
    );
    const joining = workers.filter((one) => one !== here);
    await Promise.all([
      drained,
      ...joining.map((one) => Promise.race([one.ready, drained]).then(() => work(one, queue))),
    ]);
  }

  try {
    const placed = [...plans.entries()].sort(([, a], [, b]) => (length ? length(b) - length(a) : 0));
    await sideBySide(placed.filter(([, plan]) => !alone?.(plan)));
    await work(
      here,
      placed.filter(([, plan]) => alone?.(plan)),
    );
    const runs = finished.filter(Boolean);
    if (settings.target && runs.some(({ untested }) => untested?.reason === NO_PROFILE))
      interruption ??= profileProblem(settings.target) ?? runs.find((run) => run.profileRefusal)?.profileRefusal;
    return {
      environment: browser.environment,
      found: settings.target && redact(foundAt(settings.target), { exchanges: [] }),
      leftOpen: leftOpen.length > 0 ? leftOpen : undefined,
      runs,
      interruption,
    };
  } finally {
    if (!settings.browser) await browser.close();
  }
}
