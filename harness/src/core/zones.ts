import { BlockList, isIP } from 'node:net';

/** From the outside in. `special` is link-local space, where clouds keep their metadata, and other reserved ranges. */
export const ZONES = ['public', 'private', 'loopback', 'special'] as const;
export type Zone = (typeof ZONES)[number];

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

/** Why a host in the zone `found` was not called from a target in `zone`, to follow a request in a sentence. */
export function outOfReach(host: string, found: Zone | undefined, zone: Zone): string {
  return `was not requested, because ${host} is a ${found} address and a ${zone} target may not lead there`;
}

/** What to do about a request that failed in that way. */
export function reachAdvice(failure = ''): string | undefined {
  return failure.includes('target may not lead there')
    ? 'Usually the profile or the card still names localhost. Mend that, or name the origin yourself under "targets" in the config.'
    : undefined;
}

/** The zone of an IP address, or of a URL's host. A name counts as public. */
export function zoneOf(host: string): Zone {
  const address = host.replace(/^\[|\]$/g, '');
  return RANGES.find(([, list]) => list.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4'))?.[0] ?? 'public';
}
