import type { Config } from '../../core/config/format.ts';
import { UsageError } from '../../core/errors.ts';
import { replaceInUrls } from '../../report/secrets/in-urls.ts';
import { redactStored, UNNUMBERED } from '../../report/secrets/redact.ts';
import type { Target } from '../../testbed/target/target.ts';
import { type CaptureSettings, capture } from './capture.ts';
import type { Lock } from './lock.ts';

/** The URL that a lock's target stands for. The lock has none of its secrets, so they have to come from the config. */
export function wholeTarget(url: string | undefined, { targets }: Config): string | undefined {
  if (!url?.includes(UNNUMBERED)) return url;
  const whole = Object.values(targets).find((one) => redactStored(one) === url);
  if (whole) return whole;
  throw new UsageError(
    `The lock file keeps its target without its secrets: ${url}\nGive the whole URL as the argument, or under "targets" in the config.`,
  );
}

/** A locked route with the values that the page's own URL has under the same names. Undefined if it lacks one. */
function wholeRoute(route: string, home: string): string | undefined {
  const values = new Map<string, string>();
  replaceInUrls(home, ({ name }, written) => {
    values.set(name, written);
    return written;
  });
  if (route === redactStored(home.replace(new URL(home).origin, ''))) return home;
  const whole = route.replace(/([^?&#=]+=)\[secret\]/g, (all, name: string) => name + (values.get(name) ?? all));
  return whole.includes(UNNUMBERED) ? undefined : whole;
}

/** Captures routes as a lock names them. One whose secret came from a link is found again by following the links. */
export async function captureLocked(target: Target, settings: CaptureSettings): Promise<Lock> {
  const home = target.page?.url;
  const routes = settings.routes.flatMap((route) => (home ? (wholeRoute(route, home) ?? []) : route));
  const lock = await capture(target, { ...settings, routes });
  if (routes.length === settings.routes.length) return lock;
  const { tools = {} } = await capture(target, { ...settings, routes: [] });
  const linked = Object.entries(tools).filter(([route]) => settings.routes.includes(redactStored(route)));
  return { ...lock, tools: { ...Object.fromEntries(linked), ...lock.tools } };
}
