import { randomInt } from 'node:crypto';
import { showProgress } from '../report/progress.ts';
import type { Plan } from '../scenario/run.ts';
import type { Batch, BatchSettings } from '../scenario/run-all.ts';
import type { RunningOptions } from './options.ts';

export function seedOf({ seed }: RunningOptions): number {
  return seed ?? randomInt(10_000);
}

/** Runs plans with live progress. Ctrl-C lets the runs under way finish, so that their results are kept. */
export async function runBatch(
  runner: (plans: readonly Plan[], settings: BatchSettings) => Promise<Batch>,
  plans: readonly Plan[],
  options: RunningOptions,
  settings: BatchSettings = {},
): Promise<Batch> {
  const progress = showProgress(plans.length, process.stderr);
  const interrupt = new AbortController();
  const abort = (): void => interrupt.abort();
  process.once('SIGINT', abort);
  try {
    return await runner(plans, {
      ...options,
      timeoutMs: options.timeout,
      ...settings,
      signal: interrupt.signal,
      onRun: progress.onRun,
    });
  } finally {
    process.off('SIGINT', abort);
    progress.clear();
  }
}
