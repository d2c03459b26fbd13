import type { Swappable } from '../core/parties.ts';
import { discoverOrigin } from '../discovery/discover.ts';
import type { Lock } from '../features/drift/lock.ts';
import { partiesIn } from '../features/drift/outage.ts';
import { captureLocked, wholeTarget } from '../features/drift/secret-urls.ts';
import { redactStored } from '../report/secrets/redact.ts';
import { requireUrl } from '../setup/config/load.ts';
import { type TargetOptions, withTarget } from './target.ts';

export interface LockOptions extends TargetOptions {
  lock: string;
  route?: string[];
  as?: Swappable;
}

/** The lock of what is at a URL now, or of the config's targets. A party of `earlier` is left out only if it is gone. */
export function presentLock(
  place: string | undefined,
  options: LockOptions,
  routes: readonly string[],
  earlier?: Lock,
): Promise<Lock> {
  const url = place === undefined ? undefined : requireUrl(place);
  return withTarget(
    { ...options, url },
    [],
    (config, settings) =>
      discoverOrigin(wholeTarget(url, config), config, { ...settings, as: options.as, mayBeGone: partiesIn(earlier) }),
    async (target, settings) =>
      redactStored({
        ...(await captureLocked(target, { ...settings, routes, earlier })),
        target: url,
        as: options.as,
      }),
  );
}
