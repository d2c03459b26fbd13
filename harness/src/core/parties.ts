interface PartyRow {
  /** What its traffic is taken for, unless a protocol recognises it. */
  protocol: string;
  /** Under `up`, its port is this far after the studio's. */
  portOffset: number;
  /** What a user's own is called, if one can take its place. It then has a flag and a key under `targets`. */
  yours?: string;
}

/** Every party, in the order of the lanes in a diagram. The flags, the config's keys and the ports come from here. */
export const PARTY_TABLE = {
  assistant: { protocol: 'ucp', portOffset: 5 },
  page: { protocol: 'ucp', portOffset: 1, yours: 'page' },
  agent: { protocol: 'a2a', portOffset: 2, yours: 'agent' },
  checkout: { protocol: 'ucp', portOffset: 3, yours: 'UCP business' },
  identity: { protocol: 'oauth', portOffset: 4 },
} as const satisfies Record<string, PartyRow>;

export type Party = keyof typeof PARTY_TABLE;
/** `caller` has sent a request through a tap, and the traffic does not show which party that is. */
export type Sender = Party | 'caller';
export type Swappable = { [Name in Party]: (typeof PARTY_TABLE)[Name] extends { yours: string } ? Name : never }[Party];

export const PARTIES: readonly Party[] = Object.keys(PARTY_TABLE).filter((name): name is Party => name in PARTY_TABLE);
export const SWAPPABLE: readonly Swappable[] = PARTIES.filter(
  (name): name is Swappable => 'yours' in PARTY_TABLE[name],
);

/** An object with a value for each of these parties. */
export function byParty<Name extends Party, Value>(
  names: readonly Name[],
  valueFor: (name: Name) => Value,
): Record<Name, Value> {
  return Object.fromEntries(names.map((name) => [name, valueFor(name)])) as Record<Name, Value>;
}
