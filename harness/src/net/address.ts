import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { BlockList, isIP, type LookupFunction } from 'node:net';

/** From the outside in. `special` is link-local space, where clouds keep their metadata, and other reserved ranges. */
const ZONES = ['public', 'private', 'loopback', 'special'] as const;
export type Zone = (typeof ZONES)[number];

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

/** Where requests may go. */
export interface Reach {
  /** The origins that the user named, each with the zone in which it was first found. */
  named: Map<string, Zone>;
  /** How far in any other URL may lead, which is no further than the outermost target is. */
  zone: Zone;
  resolve: Resolver;
}

function ranges(...subnets: string[]): BlockList {
  const list = new BlockList();
  for (const [address = '', bits] of subnets.map((subnet) => subnet.split('/'))) {
    if (isIP(address) === 6) list.addSubnet(address, Number(bits), 'ipv6');
    else {
      list.addSubnet(address, Number(bits));
      // NAT64 (RFC 6052) leads to the same host. A BlockList knows the IPv4-mapped form by itself.
      list.addSubnet(`64:ff9b::${address}`, 96 + Number(bits), 'ipv6');
    }
  }
  return list;
}

const RANGES: [Zone, BlockList][] = [
  ['loopback', ranges('127.0.0.0/8', '0.0.0.0/8', '::/127')],
  [
    'special',
    ranges(
      '169.254.0.0/16',
      '100.100.100.200/32',
      '192.0.0.0/24',
      '224.0.0.0/3',
      'fe80::/10',
      'fd00:ec2::/32',
      'ff00::/8',
      '::/96',
    ),
  ],
  [
    'private',
    ranges('10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', '198.18.0.0/15', 'fc00::/7', 'fec0::/10'),
  ],
];

function depthOf({ address, family }: LookupAddress): number {
  return ZONES.indexOf(RANGES.find(([, list]) => list.check(address, family === 6 ? 'ipv6' : 'ipv4'))?.[0] ?? 'public');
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
  throw new Error(
    `was not requested, because ${url.hostname} is a ${ZONES[deepest]} address and a ${zone} target may not lead there`,
  );
}

/** Has a socket connect to these addresses, whatever its host's name resolves to by now. */
export function lookupOf(addresses: LookupAddress[]): LookupFunction {
  return (_, { all }, done) =>
    all ? done(null, addresses) : done(null, addresses[0]?.address ?? '', addresses[0]?.family);
}
