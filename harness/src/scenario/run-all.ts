import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { type BrowserOptions, type BrowserPool, createBrowserPool, type Environment } from '../drivers/browser/pool.ts';
import { SetupError } from '../errors.ts';
import { redact } from '../report/redact.ts';
import { lastStep, type RunReport } from '../report/report.ts';
import { NO_PROFILE, profileProblem } from '../target/profile-access.ts';
import { type Found, foundAt } from '../target/summary.ts';
import type { Target } from '../target/target.ts';
import { type Plan, type RunSettings, runScenario } from './run.ts';

export interface BatchSettings extends BrowserOptions, Omit<RunSettings, 'browser'> {
  /** A browser that the caller has opened, and will close. */
  browser?: BrowserPool;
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

/** A fixed port serves one testbed at a time. Runs on another's parties mostly wait, so cores do not limit them. */
function workersFor(target: Target | undefined, wanted: number | undefined): number {
  if (target && Object.keys(target.config.ports).length > 0) return 1;
  return wanted ?? (target ? 6 : Math.min(availableParallelism(), 8));
}

/** An outage at the user's business would hit every other run too. */
function needsQuiet({ scenario }: Plan): boolean {
  return scenario.steps.some(({ needs }) => needs.includes('hook:storeDown'));
}

export function runAll(plans: readonly Plan[], settings: BatchSettings): Promise<Batch> {
  return runEach(plans, settings, runScenario, settings.target && needsQuiet);
}

/** Runs plans of any kind side by side, on one browser. Those that have to be `alone` follow, one at a time. */
export async function runEach<Planned>(
  plans: readonly Planned[],
  settings: BatchSettings,
  runOne: (plan: Planned, settings: BatchSettings & RunSettings) => Promise<RunReport>,
  alone?: (plan: Planned) => boolean,
): Promise<Batch> {
  const browser = settings.browser ?? createBrowserPool({ ...settings, unseen: !settings.detailed });
  const limit = pLimit(workersFor(settings.target, settings.workers));
  let interruption: string | undefined;

  async function run(plan: Planned): Promise<RunReport[]> {
    if (settings.signal?.aborted) interruption ??= 'Interrupted.';
    if (interruption) return [];
    try {
      const report = await runOne(plan, { ...settings, browser });
      // A run that lost its browser says nothing about any party.
      if (lastStep(report)) await browser.requireAlive();
      settings.onRun?.(report);
      return [report];
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      interruption ??= error.message;
      return [];
    }
  }

  try {
    const finished = await Promise.all(plans.map((plan) => (alone?.(plan) ? [] : limit(run, plan))));
    for (const [index, plan] of plans.entries()) if (alone?.(plan)) finished[index] = await run(plan);
    const runs = finished.flat();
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
