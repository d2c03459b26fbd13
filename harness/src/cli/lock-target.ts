import type { Swappable } from '../config/format.ts';
import { requireUrl } from '../config/load.ts';
import type { Lock } from '../drift/lock.ts';
import { captureLocked, wholeTarget } from '../drift/secret-urls.ts';
import { redactStored } from '../report/redact.ts';
import { discoverOrigin } from '../target/discover.ts';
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
    options,
    [],
    (config, settings) => discoverOrigin(wholeTarget(url, config), config, { ...settings, as: options.as }),
    async (target, settings) =>
      redactStored({
        ...(await captureLocked(target, { ...settings, routes, earlier })),
        target: url,
        as: options.as,
      }),
  );
}
