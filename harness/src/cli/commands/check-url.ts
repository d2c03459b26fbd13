import { UsageError } from '../../core/errors.ts';
import { discoverOrigin } from '../../discovery/discover.ts';
import { checkReport } from '../../report/reporters/check-list.ts';
import { runAll } from '../../run/batch/run-all.ts';
import { onBothTransports } from '../../run/scenario/both-transports.ts';
import { probeFiles } from '../../run/scenario/find.ts';
import { involves } from '../../run/scenario/fit.ts';
import { loadScenario, type Part, type Scenario } from '../../run/scenario/load.ts';
import { inShares } from '../../run/scenario/shares.ts';
import { requireUrl } from '../../setup/config/load.ts';
import { runBatch, seedOf } from '../batch.ts';
import { conclude } from '../conclude.ts';
import { weighed } from '../policy.ts';
import { withTarget } from '../target.ts';
import type { CheckOptions } from './check.ts';

function partOf([probe, second]: readonly Scenario[], { step, case: cases }: CheckOptions): Part | undefined {
  if (step === undefined && !cases) return undefined;
  if (!probe || second || step === undefined)
    throw new UsageError('--step needs exactly one --probe, and --case needs --step.');
  if (step > probe.steps.length)
    throw new UsageError(`There is no step ${step}. ${probe.id} has ${probe.steps.length}.`);
  return { step: step - 1, cases: cases?.filter((one) => one > 0) };
}

/** Discovers what is at a URL, or at the config's targets, and plays the probes that suit it. */
export default async function checkUrl(place: string | undefined, options: CheckOptions): Promise<number> {
  const url = place === undefined ? undefined : requireUrl(place);
  const probes = probeFiles(options.probe ?? []).map((file) => loadScenario(file, options.catalogue));
  const part = partOf(probes, options);
  const args = url ? [url] : [];
  const seed = seedOf(options);

  return withTarget(
    { ...options, url },
    args,
    (config, settings) => discoverOrigin(url, config, { ...settings, as: options.as }),
    async (target, settings) => {
      const suited = probes.filter(
        (probe) =>
          probe.faults.every(({ culprit }) => !culprit) && probe.findings.length === 0 && involves(probe, target),
      );
      const played = options.transport || part ? suited : onBothTransports(suited, target);
      const divided = options.probe ? played : played.flatMap((probe) => inShares(probe, target));
      const plans = divided.map((scenario) => ({ scenario: { ...scenario, part }, faults: [], seed }));
      const batch = await runBatch(runAll, plans, options, settings);
      return conclude(weighed({ ...batch, whole: !options.probe }, options), options, checkReport);
    },
  );
}
