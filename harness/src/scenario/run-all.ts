import { availableParallelism } from 'node:os';
import { type BrowserOptions, type BrowserPool, createBrowserPool, type Environment } from '../drivers/browser/pool.ts';
import { SetupError } from '../errors.ts';
import { pack, unpackOnDemand } from '../report/packed.ts';
import { redact } from '../report/redact.ts';
import type { RunReport } from '../report/report.ts';
import { NO_PROFILE, profileProblem } from '../target/profile-access.ts';
import { type Found, foundAt } from '../target/summary.ts';
import { type Plan, type RunSettings, runScenario, withBrowserAlive } from './run.ts';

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
  crew?: readonly Runner<Plan>[];
  workers?: number;
  /** No further run starts once it is aborted. */
  signal?: AbortSignal;
  onRun?(run: RunReport): void;
}

export interface Batch {
  environment: Environment;
  /** What discovery found, where a party is not ours. */
  found?: Found[];
  /** Those that finished, in the order of their plans. */
  runs: RunReport[];
  /** Why some runs did not take place. */
  interruption?: string;
}

/** The runs of a longer batch are kept compressed. */
const MOST_PLAIN_RUNS = 300;

/** A fixed port serves one testbed at a time. Runs on another's parties mostly wait, so cores do not limit them. */
export function workersFor({ target, workers }: BatchSettings): number {
  if (target && Object.keys(target.config.ports).length > 0) return 1;
  return workers ?? (target ? 6 : Math.min(availableParallelism(), 8));
}

/** An outage at the user's business would hit every other run too. */
function needsQuiet({ scenario }: Plan): boolean {
  return scenario.steps.some(({ needs }) => needs.includes('hook:storeDown'));
}

export function runAll(plans: readonly Plan[], settings: BatchSettings): Promise<Batch> {
  return runEach(plans, settings, runScenario, { crew: settings.crew, alone: settings.target && needsQuiet });
}

/** Runs plans of any kind side by side, with a browser for each thread. Those that have to be `alone` follow, one at a time. */
export async function runEach<Planned>(
  plans: readonly Planned[],
  settings: BatchSettings,
  runOne: (plan: Planned, settings: BatchSettings & RunSettings) => Promise<RunReport>,
  { crew = [], alone }: { crew?: readonly Runner<Planned>[]; alone?(plan: Planned): boolean } = {},
): Promise<Batch> {
  const browser = settings.browser ?? createBrowserPool({ ...settings, unseen: !settings.detailed });
  const here: Runner<Planned> = {
    async run(plan) {
      const report = await withBrowserAlive(browser, runOne(plan, { ...settings, browser }));
      return plans.length > MOST_PLAIN_RUNS ? unpackOnDemand(pack(report)) : report;
    },
  };
  const finished: RunReport[] = [];
  let interruption: string | undefined;

  /** Several of these may share one queue. */
  async function work(runner: Runner<Planned>, queue: Iterable<[number, Planned]>): Promise<void> {
    for (const [place, plan] of queue) {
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

  async function sideBySide(queue: Iterable<[number, Planned]>): Promise<void> {
    const threads = [here, ...crew];
    const workers = Array.from({ length: workersFor(settings) }, (_, index) => threads[index % threads.length] ?? here);
    const drained = Promise.all(workers.filter((one) => one === here).map((one) => work(one, queue)));
    const joining = workers.filter((one) => one !== here);
    await Promise.all([
      drained,
      ...joining.map((one) => Promise.race([one.ready, drained]).then(() => work(one, queue))),
    ]);
  }

  try {
    const placed = [...plans.entries()];
    await sideBySide(placed.filter(([, plan]) => !alone?.(plan)).values());
    await work(
      here,
      placed.filter(([, plan]) => alone?.(plan)),
    );
    const runs = finished.filter(Boolean);
    if (settings.target && runs.some(({ untested }) => untested?.reason === NO_PROFILE))
      interruption ??= profileProblem(settings.target);
    return {
      environment: browser.environment,
      found: settings.target && redact(foundAt(settings.target), { exchanges: [] }),
      runs,
      interruption,
    };
  } finally {
    if (!settings.browser) await browser.close();
  }
}
