import { randomInt } from 'node:crypto';
import { showProgress } from '../report/progress.ts';
import type { Shard } from '../report/report.ts';
import type { Plan } from '../scenario/run.ts';
import type { Batch, BatchSettings } from '../scenario/run-all.ts';
import type { RunningOptions } from './options.ts';

/** Shards cannot agree on a random seed. */
export function seedOf({ seed, shard }: RunningOptions): number {
  return seed ?? (shard ? 0 : randomInt(10_000));
}

/** Runs plans with live progress. Ctrl-C lets the runs under way finish, so that their results are kept. */
export async function runBatch(
  runner: (plans: readonly Plan[], settings: BatchSettings) => Promise<Batch>,
  all: readonly Plan[],
  options: RunningOptions,
  settings: BatchSettings = {},
): Promise<Batch & { shard?: Shard }> {
  const { shard } = options;
  const plans = shard ? all.filter((_, place) => place % shard.total === shard.index - 1) : all;
  const progress = showProgress(plans.length, process.stderr);
  const interrupt = new AbortController();
  const abort = (): void => interrupt.abort();
  process.once('SIGINT', abort);
  try {
    const batch = await runner(plans, {
      ...options,
      timeoutMs: options.timeout,
      ...settings,
      signal: interrupt.signal,
      onRun: progress.onRun,
    });
    return { ...batch, shard };
  } finally {
    process.off('SIGINT', abort);
    progress.clear();
  }
}
