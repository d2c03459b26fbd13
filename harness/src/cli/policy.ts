import { existsSync } from 'node:fs';
import type { Finding } from '../core/check/judge.ts';
import { messageOf, UsageError } from '../core/errors.ts';
import type { Fault } from '../core/faults/fault.ts';
import { shownPath } from '../core/files/user-file.ts';
import type { Baseline } from '../report/model/baseline.ts';
import { isExpected, lastStep, type RunReport } from '../report/model/report.ts';
import { printable } from '../report/text/terminal.ts';
import { knownIn, readBaseline, writeBaseline } from '../report/verdict/baseline.ts';
import { updated } from '../report/verdict/baseline-update.ts';
import { underBaseline, underPolicy } from '../report/verdict/policy.ts';
import { loadConfig } from '../setup/config/load.ts';
import type { Outcome } from './conclude.ts';
import type { JudgingOptions } from './options.ts';

/**
 * Applies the config's levels and the baseline to a batch, and updates the baseline if that was asked for. Each of
 * `switchedOn` has to have taken effect.
 */
export function weighed(batch: Outcome, options: JudgingOptions, switchedOn?: readonly Fault[]): Outcome {
  const faults = switchedOn?.map(({ id, scenario }) => ({ id, scenario }));
  const config = loadConfig(options);
  const { failOn, updateBaseline } = options;
  const levelled = { ...batch, runs: batch.runs.map((run) => underPolicy(run, { levels: config.levels, failOn })) };
  const path = options.baseline ?? config.baseline;
  if (!path && updateBaseline)
    throw new UsageError('Name the baseline with --baseline FILE, or "baseline" in the config.');
  if (!path) return underBaseline(levelled, { faults, failOn });

  let entries: Baseline = updateBaseline && !existsSync(path) ? [] : readBaseline(path);
  if (updateBaseline && !batch.interruption) {
    entries = updated(entries, levelled.runs, batch.shard !== undefined);
    try {
      writeBaseline(path, entries);
    } catch (error) {
      return { ...levelled, interruption: messageOf(error) };
    }
  }
  // What has just been written down cannot be stale, and each shard writes its own.
  const baseline = updateBaseline ? undefined : { file: shownPath(path), entries };
  return underBaseline(levelled, { accepted: entries, baseline, faults, failOn });
}

/** The findings of a run that the levels and the baseline leave, to be shown before the batch has ended. */
export function countingFindings(options: JudgingOptions): (run: RunReport) => Finding[] {
  const { levels, baseline } = loadConfig(options);
  const path = options.baseline ?? baseline;
  const isKnown = path && existsSync(path) ? knownIn(readBaseline(path)) : undefined;
  return (run) => underPolicy(run, { levels, isKnown }).findings.filter((one) => !isExpected(run, one));
}

/** A member that is nearly there is the author's slip, unless a finding shows that the party itself is at fault. */
export function refuseSlips(runs: readonly RunReport[]): void {
  const slip = runs
    .flatMap((one) => (one.findings.length === 0 && !one.ok && lastStep(one)) || [])
    .find(({ status }) => status === 'mistaken');
  if (slip) throw new UsageError(printable(`${slip.source}: ${slip.message}`));
}
