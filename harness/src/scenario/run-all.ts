import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { type BrowserOptions, createBrowserPool, type Environment } from '../drivers/browser/pool.ts';
import { SetupError } from '../errors.ts';
import type { RunReport } from '../report/report.ts';
import { type Plan, type RunSettings, runScenario } from './run.ts';

export interface BatchSettings extends BrowserOptions, Omit<RunSettings, 'browser'> {
  workers?: number;
  /** No further run starts once it is aborted. */
  signal?: AbortSignal;
  onRun?(run: RunReport): void;
}

export interface Batch {
  environment: Environment;
  /** Those that finished, in the order of their plans. */
  runs: RunReport[];
  /** Why some runs did not take place. */
  interruption?: string;
}

/** Runs plans side by side, on one browser. */
export async function runAll(plans: readonly Plan[], settings: BatchSettings): Promise<Batch> {
  const browser = createBrowserPool(settings);
  const limit = pLimit(settings.workers ?? Math.min(availableParallelism(), 8));
  let interruption: string | undefined;

  async function run(plan: Plan): Promise<RunReport[]> {
    if (settings.signal?.aborted) interruption ??= 'Interrupted.';
    if (interruption) return [];
    try {
      const report = await runScenario(plan, { ...settings, browser });
      settings.onRun?.(report);
      return [report];
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      interruption ??= error.message;
      return [];
    }
  }

  try {
    const runs = await Promise.all(plans.map((plan) => limit(run, plan)));
    return { environment: browser.environment, runs: runs.flat(), interruption };
  } finally {
    await browser.close();
  }
}
