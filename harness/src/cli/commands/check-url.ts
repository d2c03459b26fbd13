import { requireUrl } from '../../config/load.ts';
import { checkReport } from '../../report/check-list.ts';
import { probeFiles } from '../../scenario/find.ts';
import { loadScenario } from '../../scenario/load.ts';
import { runAll } from '../../scenario/run-all.ts';
import { onBothTransports } from '../../target/both-transports.ts';
import { discoverOrigin } from '../../target/discover.ts';
import { involves } from '../../target/fit.ts';
import { runBatch, seedOf } from '../batch.ts';
import { conclude } from '../conclude.ts';
import { weighed } from '../policy.ts';
import { withTarget } from '../target.ts';
import type { CheckOptions } from './check.ts';

/** Discovers what is at a URL, or at the config's targets, and plays the probes that suit it. */
export default async function checkUrl(place: string | undefined, options: CheckOptions): Promise<number> {
  const url = place === undefined ? undefined : requireUrl(place);
  const probes = probeFiles(options.probe ?? []).map((file) => loadScenario(file));
  const args = url ? [url] : [];
  const seed = seedOf(options);

  return withTarget(
    options,
    args,
    (config, settings) => discoverOrigin(url, config, { ...settings, as: options.as }),
    async (target, settings) => {
      const suited = probes.filter(
        (probe) =>
          probe.faults.every(({ culprit }) => !culprit) && probe.findings.length === 0 && involves(probe, target),
      );
      const played = options.transport ? suited : onBothTransports(suited, target);
      const plans = played.map((scenario) => ({ scenario, faults: [], seed }));
      const batch = await runBatch(runAll, plans, options, settings);
      return conclude(weighed({ ...batch, whole: !options.probe }, options), options, checkReport);
    },
  );
}
