import { headerOf } from '@seamline/protocols/a2a/card-signature';
import { listAt, objectAt, parseJson, stringAt } from '@seamline/protocols/json';
import { publicKeysOf } from '@seamline/protocols/ucp/profile';
import type { Tool } from '@seamline/protocols/webmcp/tool';
import type { BrowserPool } from '../../assistant/browser/pool.ts';
import { crawl } from '../../assistant/page/crawl.ts';
import { openPageDriver } from '../../assistant/page/driver.ts';
import type { Catalogue } from '../../core/check/catalogue.ts';
import { DEFAULT_TIMEOUT_MS } from '../../core/deadline.ts';
import { messageOf, SetupError } from '../../core/errors.ts';
import { follow } from '../../discovery/documents.ts';
import { openNetwork } from '../../net/network.ts';
import { redactStored } from '../../report/secrets/redact.ts';
import { foreignParties, type Published, type Target } from '../../testbed/target/target.ts';
import { directTransport } from '../../testbed/target/transport.ts';
import { type Testbed, withTestbed } from '../../testbed/testbed.ts';
import type { Lock, LockedTool } from './lock.ts';
import { requireLoaded, requireUp } from './outage.ts';

export interface CaptureSettings {
  catalogue: Catalogue;
  /** Paths to open beside the page's own. Without any, its links are crawled. */
  routes: readonly string[];
  browser: BrowserPool;
  timeoutMs?: number;
  /** The lock that this one follows or is held against. */
  earlier?: Lock;
}

function lockedTool({ description, kind, hints, inputSchema }: Tool): LockedTool {
  return {
    description,
    kind,
    inputSchema,
    hints: Object.entries(hints)
      .flatMap(([name, on]) => (on ? name : []))
      .sort(),
  };
}

async function toolsByRoute(
  testbed: Testbed,
  home: string,
  { routes, browser, earlier, timeoutMs = DEFAULT_TIMEOUT_MS }: CaptureSettings,
): Promise<Lock['tools']> {
  const driver = await openPageDriver(testbed, browser);
  const routeOf = (url: string): string => url.replace(new URL(home).origin, '');
  const cannotOpen =
    (url: string) =>
    (error: unknown): never => {
      throw new SetupError(`Cannot open ${url}: ${messageOf(error).split('\n')[0]}`);
    };
  try {
    // Routes that are named, or locked already, are kept to: a crawl would follow the shop's changing stock.
    const found = routes.length > 0 ? new Map<string, Tool[]>() : await crawl(driver, home).catch(cannotOpen(home));
    for (const url of [home, ...routes.map((route) => new URL(route, home).href)]) {
      if (found.has(url)) continue;
      const locked = Object.keys(earlier?.tools?.[redactStored(routeOf(url))] ?? earlier?.tools?.[routeOf(url)] ?? {});
      const offered = await driver.open(url, locked.length > 0 ? { patienceMs: timeoutMs } : {}).catch(cannotOpen(url));
      const lacking = locked.some((name) => !offered.some((tool) => tool.name === name));
      if (lacking || offered.length === 0) await requireLoaded(driver, lacking);
      found.set(url, offered);
    }
    return Object.fromEntries(
      [...found].map(([url, offered]) => [
        routeOf(url),
        Object.fromEntries(offered.map((tool) => [tool.name, lockedTool(tool)])),
      ]),
    );
  } finally {
    await driver.close(false);
  }
}

/** A document without its keys and signatures, which differ from one deployment to the next. */
function contractOf({ url, document }: Published, keyIds: string[], target: Target): NonNullable<Lock['card']> {
  if (document === undefined)
    throw new SetupError(`${url} is not JSON, so it has no contract. See: seamline check ${url}`);
  const { signatures: _, signing_keys: __, keys: ___, ...contract } = objectAt(document);
  // The target's own origins become names, so that one lock serves a laptop, staging and production.
  const text = foreignParties(target).reduce(
    (json, party) =>
      json
        .split(new RegExp(`${new URL(target[party]?.url ?? url).origin.replace(/\W/g, '\\$&')}(?=[/?#"])`))
        .join(`{${party}}`),
    JSON.stringify(contract),
  );
  return { document: JSON.parse(text), keyIds: [...new Set(keyIds)].sort() };
}

async function olderProfiles(target: Target, timeoutMs = DEFAULT_TIMEOUT_MS): Promise<Lock['olderProfiles']> {
  const links = Object.entries(objectAt(target.checkout?.document, 'ucp', 'supported_versions'));
  if (links.length === 0) return undefined;
  const network = openNetwork(() => false, timeoutMs, target);
  const send = directTransport(target, network.send);
  const profiles = links.map(async ([release, url]) => {
    const arrival = await follow(String(url), send);
    if ('why' in arrival) throw new SetupError(`The profile for ${release} at ${arrival.url} ${arrival.why}.`);
    return [release, contractOf({ ...arrival, document: parseJson(arrival.body) }, [], target).document];
  });
  return Object.fromEntries(await Promise.all(profiles).finally(network.close));
}

/** What a target promises to its callers today. */
export async function capture(found: Target, settings: CaptureSettings): Promise<Lock> {
  await requireUp(found, settings.earlier, settings.timeoutMs);
  // A page that has lost the tools of its first route may have kept those of the others.
  const bare = settings.earlier?.tools && found.misses.find(({ shows }) => shows === 'no tools');
  const target = bare ? { ...found, page: { url: bare.url, tools: [] } } : found;
  const { checkout, agent, page } = target;
  const profileKeys = publicKeysOf(checkout?.document).flatMap((key) => stringAt(key, 'kid') ?? []);
  const cardKeys = listAt(agent?.document, 'signatures').flatMap(
    (signature) => stringAt(headerOf(signature), 'kid') ?? [],
  );
  const anyPorts = { target, timeoutMs: settings.timeoutMs, catalogue: settings.catalogue, ports: {} };
  return {
    formatVersion: 1,
    profile: checkout && contractOf(checkout, profileKeys, target),
    olderProfiles: await olderProfiles(target, settings.timeoutMs),
    card: agent && contractOf(agent, cardKeys, target),
    tools: page && (await withTestbed(anyPorts, (testbed) => toolsByRoute(testbed, page.url, settings))),
    webmcp: (page && settings.browser.environment.webmcp) ?? undefined,
  };
}
