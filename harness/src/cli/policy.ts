import { existsSync } from 'node:fs';
import { loadConfig } from '../config/load.ts';
import { messageOf, UsageError } from '../errors.ts';
import { knownIn, readBaseline, staleEntries, updateBaseline, withSpread } from '../report/baseline.ts';
import { underPolicy } from '../report/policy.ts';
import { shownPath } from '../user-file.ts';
import type { Outcome } from './conclude.ts';
import type { JudgingOptions } from './options.ts';

/** Applies the config's levels and the baseline to a batch, and updates the baseline if that was asked for. */
export function weighed(batch: Outcome, options: JudgingOptions): Outcome {
  const config = loadConfig(options);
  const { failOn } = options;
  const levelled = batch.runs.map((run) => underPolicy(run, { levels: config.levels, failOn }));
  const path = options.baseline ?? config.baseline;
  if (!path && options.updateBaseline)
    throw new UsageError('Name the baseline with --baseline FILE, or "baseline" in the config.');
  if (!path) return { ...batch, runs: levelled };

  const stored = options.updateBaseline && !existsSync(path) ? [] : readBaseline(path);
  let baseline = stored;
  try {
    if (options.updateBaseline && !batch.interruption) baseline = updateBaseline(path, stored, levelled);
  } catch (error) {
    return { ...batch, runs: levelled, interruption: messageOf(error) };
  }
  const isKnown = knownIn(baseline);
  const problems = staleEntries(baseline, levelled).map(
    ({ check, culprit }) =>
      `${shownPath(path)} lists ${check} against the ${culprit}, which no longer happens. Run again with --update-baseline.`,
  );
  return {
    ...batch,
    runs: withSpread(baseline, levelled).map((run) => underPolicy(run, { isKnown, failOn })),
    problems,
  };
}
