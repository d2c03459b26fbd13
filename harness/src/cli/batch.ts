import { randomInt } from 'node:crypto';
import type { Finding } from '../core/check/judge.ts';
import type { RunReport, Shard } from '../report/model/report.ts';
import { showProgress } from '../report/reporters/progress.ts';
import { shareOf } from '../report/verdict/shards.ts';
import type { Batch, BatchSettings } from '../run/batch/run-all.ts';
import { withWorkerPool } from '../run/batch/workers.ts';
import type { Plan } from '../run/play/run.ts';
import { fingerprintOf } from './fingerprint.ts';
import type { RunningOptions } from './options.ts';
import { countingFindings } from './policy.ts';

/** Shards cannot agree on a random seed. */
export function seedOf({ seed, shard }: RunningOptions): number {
  return seed ?? (shard ? 0 : randomInt(10_000));
}

/** Gives `work` live progress over so many runs. Ctrl-C lets the runs under way finish, so that their results are kept. */
export async function interruptible<Result>(
  total: number,
  work: (settings: Pick<BatchSettings, 'signal' | 'onRun'>) => Promise<Result>,
  findingsOf?: (run: RunReport) => Finding[],
): Promise<Result> {
  const progress = showProgress(total, process.stderr, findingsOf);
  const interrupt = new AbortController();
  const abort = (): void => interrupt.abort();
  process.once('SIGINT', abort);
  try {
    return await work({ signal: interrupt.signal, onRun: progress.onRun });
  } finally {
    process.off('SIGINT', abort);
    progress.clear();
  }
}

export async function runBatch(
  runner: (plans: readonly Plan[], settings: BatchSettings) => Promise<Batch>,
  all: readonly Plan[],
  options: RunningOptions,
  settings: BatchSettings = { catalogue: options.catalogue },
): Promise<Batch & { shard?: Shard }> {
  const { shard } = options;
  const plans = shard ? shareOf(all, shard) : all;
  const given = { ...options, timeoutMs: options.timeout, detailed: options.reporter.includes('html'), ...settings };
  const batch = await withWorkerPool(plans.length, given, (pooled) =>
    interruptible(
      plans.length,
      (watch) => runner(plans, { ...pooled, ...watch }),
      settings.target && countingFindings(options),
    ),
  );
  return { ...batch, shard: shard && { ...shard, fingerprint: fingerprintOf(all, options, settings.target) } };
}
