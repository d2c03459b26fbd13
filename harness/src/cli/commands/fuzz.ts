import { join } from 'node:path';
import { discoverTargets } from '../../discovery/discover.ts';
import { type Campaign, runCampaign } from '../../features/fuzz/campaign.ts';
import { keptTo, ownScope, scopeAt } from '../../features/fuzz/scope.ts';
import { fuzzList, runsOf } from '../../features/fuzz/summary.ts';
import type { LeftOpen } from '../../report/model/parts.ts';
import { commandLine } from '../../report/text/shell.ts';
import { knownIn, readBaseline } from '../../report/verdict/baseline.ts';
import type { Policy } from '../../report/verdict/policy.ts';
import { runAll } from '../../run/batch/run-all.ts';
import { withWorkerPool } from '../../run/batch/workers.ts';
import { loadConfig } from '../../setup/config/load.ts';
import { interruptible, seedOf } from '../batch.ts';
import { conclude } from '../conclude.ts';
import type { RunningOptions } from '../options.ts';
import { type TargetOptions, withTarget } from '../target.ts';

interface FuzzOptions extends RunningOptions, TargetOptions {
  runs: number;
  maxFailures: number;
  browser?: boolean;
  fault?: string[];
}

/** The baseline is only read: that no generated journey met an entry does not show that it has gone. */
function policyOf(options: FuzzOptions): Policy {
  const config = loadConfig(options);
  const baseline = options.baseline ?? config.baseline;
  const isKnown = baseline ? knownIn(readBaseline(baseline)) : undefined;
  return { levels: config.levels, isKnown, failOn: options.failOn?.filter((one) => one === 'warning') };
}

export default function fuzz(options: FuzzOptions): Promise<number> {
  const { runs, maxFailures, transport, browser = false } = options;
  const faults = [...new Set(options.fault)].map((id) => options.catalogue.faultNamed(id).id);
  const policy = policyOf(options);
  const seed = seedOf(options);
  return withTarget(options, [], discoverTargets, async (target, shared) => {
    const offered = target
      ? await scopeAt(target, browser, {
          catalogue: options.catalogue,
          timeoutMs: shared.timeoutMs,
          merchant: shared.merchant,
        })
      : ownScope(browser, shared.merchant);
    const scope = transport ? keptTo(offered, transport) : offered;
    const campaign: Campaign = { scope, seed, runs, maxFailures, faults, policy, folder: join(options.out, 'fuzz') };
    const { headed, freshContexts, browserServer, webmcp } = options;
    const leftOpen: LeftOpen[] = [];
    function onLeftOpen(more: LeftOpen[]): void {
      leftOpen.push(...more);
      shared.onLeftOpen?.(more);
    }
    const settings = { ...shared, onLeftOpen, headed, freshContexts, browserServer, webmcp, failOn: policy.failOn };
    const result = await withWorkerPool(runs, settings, (pooled) =>
      interruptible(runs, (watch) => runCampaign(campaign, { ...pooled, ...watch })),
    );

    // A pass would suggest that the fault had been withstood.
    const idle = result.saved.every(({ run }) => run.ok) && faults.find((id) => !result.tally.effective.has(id));
    const interruption = result.interruption ?? (idle ? `The fault ${idle} took effect in no journey.` : undefined);
    const flags = [
      ...(browser ? ['--browser'] : []),
      ...(maxFailures > 1 ? ['--max-failures', `${maxFailures}`] : []),
      ...(transport ? ['--transport', transport] : []),
      ...faults.flatMap((id) => ['--fault', id]),
    ];
    const rerun = commandLine('fuzz', ...(options.flags ?? []), ...flags, '--runs', `${runs}`, '--seed', `${seed}`);
    const { environment, found } = await runAll([], settings);
    const reported = runsOf(campaign, result, { rerun, failOn: options.failOn });
    const outcome = {
      environment,
      found,
      leftOpen: leftOpen.length > 0 ? leftOpen : undefined,
      interruption,
      journeys: { played: result.tally.journeys, failed: result.tally.failed },
      runs: reported,
    };
    return conclude(outcome, options, (report, how) => fuzzList(result, report, how));
  });
}
