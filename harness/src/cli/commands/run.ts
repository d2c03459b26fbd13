import { isDeepStrictEqual } from 'node:util';
import type { WebServer } from '../../core/config/web-server.ts';
import { UsageError } from '../../core/errors.ts';
import { discoverTargets } from '../../discovery/discover.ts';
import { runAll } from '../../run/batch/run-all.ts';
import { scenarioFiles } from '../../run/scenario/find.ts';
import { involves } from '../../run/scenario/fit.ts';
import { loadScenario } from '../../run/scenario/load.ts';
import { loadConfig } from '../../setup/config/load.ts';
import { loadCatalogue } from '../../setup/project.ts';
import { type Servers, startServers } from '../../setup/servers/servers.ts';
import { runBatch, seedOf } from '../batch.ts';
import { conclude } from '../conclude.ts';
import type { RunningOptions } from '../options.ts';
import { refuseSlips, weighed } from '../policy.ts';
import { type TargetOptions, withTarget } from '../target.ts';
import { watching } from '../watch.ts';

interface RunOptions extends RunningOptions, TargetOptions {
  fault?: string[];
  repeat?: number;
  watch?: boolean;
}

/** Only a party of the user's needs permission, so whoever gives it believes that one is being tested. */
const NO_TARGET =
  'This runs on Seamline\'s own parties, and on none of yours. Name yours with --page, --agent or --checkout, or under "targets" in the config.';

async function runOnce(names: string[], options: RunOptions, began = 0): Promise<number> {
  if (options.passRate && !options.repeat) throw new UsageError('--pass-rate goes with --repeat.');
  const faults = (options.fault ?? []).map(options.catalogue.faultNamed);
  const scenarios = scenarioFiles(names).map((file) => loadScenario(file, options.catalogue));
  const first = seedOf(options);
  const seeds = Array.from({ length: options.repeat ?? 1 }, (_, index) => first + index);
  const batch = await withTarget(options, [], discoverTargets, (target, settings) => {
    if (!target && options.allowOrders) console.error(NO_TARGET);
    // Unless they are asked for, the scenarios that only show off our own parties are left out.
    const suited = scenarios.filter(
      (one) => !target || names.length > 0 || (involves(one, target) && one.findings.length === 0),
    );
    const plans = seeds.flatMap((seed) => suited.map((scenario) => ({ scenario, faults, seed })));
    return runBatch(runAll, plans, options, settings);
  });

  const outcome = { ...batch, passRate: options.passRate, durationMs: Math.round(performance.now() - began) };
  const code = conclude(weighed(outcome, options, faults), options);
  refuseSlips(batch.runs);
  return code;
}

/** The servers last from one round to the next, unless their settings have changed or one has died. */
async function runOnEachSave(names: string[], options: RunOptions): Promise<number> {
  let held: { settings: WebServer[]; servers: Servers } | undefined;
  async function round(): Promise<number> {
    const catalogue = await loadCatalogue(options);
    const settings = loadConfig(options).webServer;
    const isAlive = await held?.servers.requireAlive().then(
      () => true,
      () => false,
    );
    if (!isAlive || !isDeepStrictEqual(held?.settings, settings)) {
      await held?.servers.stop();
      held = undefined;
      held = { settings, servers: await startServers(settings) };
    }
    return runOnce(names, { ...options, catalogue }, performance.now());
  }
  const files = [
    ...scenarioFiles(names),
    options.config ?? 'seamline.yaml',
    ...(options.catalogue.extends?.modules ?? []),
  ];
  return watching(files, round).finally(() => held?.servers.stop());
}

export default function run(names: string[], options: RunOptions): Promise<number> {
  return options.watch ? runOnEachSave(names, options) : runOnce(names, options);
}
