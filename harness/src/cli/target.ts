import { type BrowserOptions, createBrowserPool } from '../assistant/browser/pool.ts';
import type { Config } from '../core/config/format.ts';
import type { WebServer } from '../core/config/web-server.ts';
import { SetupError } from '../core/errors.ts';
import { type DiscoverySettings, discoverTargets } from '../discovery/discover.ts';
import { holdTapsOfTargets } from '../net/taps.ts';
import type { LeftOpen } from '../report/model/parts.ts';
import { leftOpenLines } from '../report/reporters/left-open.ts';
import { withStatus } from '../report/reporters/progress.ts';
import type { BatchSettings } from '../run/batch/run-all.ts';
import { type ConfigOptions, loadConfig } from '../setup/config/load.ts';
import { merchantOf } from '../setup/merchant/merchant.ts';
import { withServers } from '../setup/servers/servers.ts';
import type { Target } from '../testbed/target/target.ts';
import { reportFailure } from './failure.ts';
import type { ProjectOptions, Reporter } from './options.ts';

export interface TargetOptions extends ProjectOptions, ConfigOptions, BrowserOptions {
  timeout?: number;
  workers?: number;
  flags?: string[];
  /** In place of the config's. */
  webServer?: WebServer[];
}

/** For a command that takes a page alone, and ours unless it is given one. */
export function discoverPage(url?: string): typeof discoverTargets {
  return (config, settings) =>
    discoverTargets({ ...config, targets: url ? { page: config.targets.page } : {} }, settings);
}

/** Where nothing else sees to Ctrl-C there is no result to keep. Exiting lets Playwright end the browser and remove its files. */
function onInterrupt(): void {
  if (process.listenerCount('SIGINT') > 1) return;
  process.exit(reportFailure(new SetupError('Interrupted.')));
}

/** Reads the config, starts its servers, discovers a target and hands it to `work`. One browser serves both. */
export async function withTarget<Found extends Target | undefined, Result>(
  options: TargetOptions & { reporter?: Reporter[] },
  args: readonly string[],
  discover: (config: Config, settings: DiscoverySettings) => Promise<Found>,
  work: (target: Found, settings: BatchSettings & DiscoverySettings) => Promise<Result>,
): Promise<Result> {
  const config = loadConfig(options);
  const merchant = merchantOf(config);
  const releaseTaps = await holdTapsOfTargets(config);
  const browser = createBrowserPool({ ...options, unseen: options.reporter?.includes('html') === false });
  const timeoutMs = options.timeout ?? config.timeout;
  process.prependListener('SIGINT', onInterrupt);
  const leftOpen: LeftOpen[] = [];
  try {
    return await withStatus('Waiting for the webServer', (say) =>
      withServers(options.webServer ?? config.webServer, async (requireServers) => {
        say('Looking at the targets');
        const target = await discover(config, { catalogue: options.catalogue, browser, timeoutMs, args: [...args] });
        say('');
        return work(target, {
          catalogue: options.catalogue,
          browser,
          target,
          merchant,
          timeoutMs,
          requireServers,
          onLeftOpen: (more) => leftOpen.push(...more),
          flags: options.flags,
          workers: options.workers ?? config.workers,
        });
      }),
    );
  } finally {
    for (const line of leftOpenLines(leftOpen)) console.error(line);
    await browser.close();
    await releaseTaps();
    process.off('SIGINT', onInterrupt);
  }
}
