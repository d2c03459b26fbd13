import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { outOfReach, ZONES, type Zone, zoneOf } from '../core/zones.ts';

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

/** Where requests may go. */
export interface Reach {
  /** The origins that the user named, each with the zone in which it was first found. */
  named: Map<string, Zone>;
  /** How far in any other URL may lead, which is no further than the outermost target is. */
  zone: Zone;
  resolve: Resolver;
}

function depthOf({ address }: LookupAddress): number {
  return ZONES.indexOf(zoneOf(address));
}

export function isLoopbackAddress(address: LookupAddress): boolean {
  return ZONES[depthOf(address)] === 'loopback';
}

const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

async function addressesOf({ hostname }: URL, resolve: Resolver): Promise<LookupAddress[]> {
  const address = hostname.replace(/^\[|\]$/g, '');
  return isIP(address) ? [{ address, family: isIP(address) }] : resolve(hostname);
}

/** The reach of a run on these targets. `others` are further URLs that the user named. */
export async function reachOf(
  targets: readonly string[],
  others: readonly string[] = [],
  resolve = systemResolver,
): Promise<Reach> {
  async function depth(url: string): Promise<number> {
    // A name that does not resolve is reported by the first request to it.
    const depths = (await addressesOf(new URL(url), resolve).catch(() => [])).map(depthOf);
    return depths.length > 0 ? Math.min(...depths) : 0;
  }
  const urls = [...targets, ...others];
  const depths = await Promise.all(urls.map(depth));
  const zoneAt = (index = 0): Zone => ZONES[index] ?? 'public';
  return {
    named: new Map(urls.map((url, index) => [new URL(url).origin, zoneAt(depths[index])])),
    zone: zoneAt(Math.min(ZONES.indexOf('loopback'), ...depths.slice(0, targets.length))),
    resolve,
  };
}

/** The reach of a testbed in which every party is ours. */
export const LOCAL_REACH: Reach = { named: new Map(), zone: 'loopback', resolve: systemResolver };

/** The addresses to connect to. The caller must use these and not resolve again, or the name could change in between. */
export async function permittedAddresses(url: URL, { named, zone, resolve }: Reach): Promise<LookupAddress[]> {
  const addresses = await addressesOf(url, resolve);
  const deepest = Math.max(...addresses.map(depthOf));
  if (deepest <= ZONES.indexOf(named.get(url.origin) ?? zone)) return addresses;
  throw new Error(outOfReach(url.hostname, ZONES[deepest], zone));
}

/** Has a socket connect to these addresses, whatever its host's name resolves to by now. */
export function lookupOf(addresses: LookupAddress[]): LookupFunction {
  return (_, { all }, done) =>
    all ? done(null, addresses) : done(null, addresses[0]?.address ?? '', addresses[0]?.family);
}
