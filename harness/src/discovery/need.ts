import { SWAPPABLE } from '../core/parties.ts';

/** The words of `needs:` that stand alone. docs/scenarios.md says what each means. */
export const NEED_WORDS = [
  ...SWAPPABLE,
  ...([
    'identity',
    'handover',
    'rest',
    'mcp',
    'a2a',
    'embedded',
    'https',
    'vendor-extension',
    'identity-providers',
  ] as const),
  ...(['streaming', 'pushNotifications', 'extendedAgentCard', 'JSONRPC', 'HTTP+JSON', 'ucp-extension'] as const),
  ...(['orders', 'message', 'clock', 'credential', 'profile', 'callback', 'loopback', 'mock'] as const),
];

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
