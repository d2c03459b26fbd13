/** The words of `needs:` that stand alone, each with what meets it. */
export const NEEDS = {
  page: 'There is a page',
  agent: 'There is an agent',
  checkout: 'There is a business',
  identity: 'The business offers identity linking',
  handover: "The page is the business's own, so that continue_url leads to it",
  rest: 'The profile offers REST',
  mcp: 'The profile offers MCP',
  a2a: 'The profile offers A2A',
  embedded: 'The profile offers the embedded binding',
  https: 'The REST endpoint is HTTPS',
  'vendor-extension': "The profile offers a vendor's extension",
  'identity-providers': 'The profile lists an identity provider',
  streaming: 'The card declares streaming',
  pushNotifications: 'The card declares push notifications',
  extendedAgentCard: 'The card declares an extended card',
  JSONRPC: 'The card has an interface for JSON-RPC',
  'HTTP+JSON': 'The card has an interface for HTTP+JSON',
  tokens: "The agent takes a buyer's token, by its card or because its business offers identity linking",
  'ucp-extension': "The card declares UCP's extension",
  orders: 'Orders are allowed',
  message: 'A message to the agent is allowed',
  clock: 'The config has hooks.clock',
  credential: 'The config has a key or a token for the business under headers',
  profile: "The target can fetch the assistant's profile",
  callback: 'The target can call the assistant',
  loopback: 'The target is on this machine',
  mock: "No target meets it: the scenario rests on the ways of Seamline's own shop",
};

export const NEED_WORDS = Object.keys(NEEDS) as (keyof typeof NEEDS)[];

/** The same for the forms that `parseNeed` reads. */
export const NAMED_NEEDS = {
  'shop.<key>': 'The config or the catalog gives it',
  'tool:<name>': 'That tool may be called',
  'hook:<name>': 'The config has that hook',
  'gate:<scope>': 'The profile gates that scope',
  'release:<date>': 'The business serves that release',
  '<capability>': 'The profile offers the capability of that full name',
};

/** These follow from a scenario's steps and settings, and cannot be written in `needs:`. */
type ImpliedWord = 'direct' | 'interface' | 'agent-orders' | 'agent-limits' | 'own-checkout' | 'frame';
type NeedWord = (typeof NEED_WORDS)[number] | ImpliedWord;

/** `shop` names a member of the config's `shop` by its dotted path, and `token` and `password` name a buyer. */
export interface NamedNeed {
  kind: 'capability' | 'operation' | 'gate' | 'release' | 'tool' | 'hook' | 'shop' | 'token' | 'password';
  name: string;
}

/** Something that a target must offer or permit. `unmetNeeds` says whether it does. */
export type Need = NeedWord | NamedNeed;

export function need(kind: NamedNeed['kind'], name: string): NamedNeed {
  return { kind, name };
}

const WRITTEN: [NamedNeed['kind'], RegExp][] = [
  ['password', /^shop\.buyers\.(.+)\.password$/],
  ['token', /^shop\.buyers\.(.+)/],
  ['shop', /^shop\.(\w.*)/],
  ['tool', /^tool:(.+)/],
  ['hook', /^hook:(.+)/],
  ['gate', /^gate:(.+)/],
  ['release', /^release:(\d.*)/],
  ['capability', /^([a-z][a-z0-9]*(?:\.[a-z][a-z0-9_]*){2,})$/],
];

/** An entry of `needs:`, or undefined if it is none. */
export function parseNeed(word: string): Need | undefined {
  for (const [kind, pattern] of WRITTEN) {
    const name = pattern.exec(word)?.[1];
    if (name) return { kind, name };
  }
  return NEED_WORDS.find((known) => known === word);
}
