import type { JsonObject } from '@seamline/protocols/json';
import { GUEST } from '../../assistant/identity/buyers.ts';
import { SWAPPABLE } from '../../core/parties.ts';
import { pathOf, referencesIn } from '../../core/variables.ts';
import type { StepKind } from '../steps/step.ts';

/** The words of `needs:` that stand alone. docs/scenarios.md says what each means. */
export const NEED_WORDS = [
  ...[...SWAPPABLE, 'identity', 'handover'],
  ...['rest', 'mcp', 'a2a', 'embedded', 'https', 'vendor-extension'],
  ...['streaming', 'pushNotifications', 'extendedAgentCard', 'JSONRPC', 'HTTP+JSON', 'ucp-extension'],
  ...['orders', 'message', 'clock', 'profile', 'callback', 'loopback', 'mock'],
];

/** A word, a key of the shop, a tool, a hook, a gated scope, a release, or the reverse-domain name of a capability. */
export function isNeed(word: string): boolean {
  return (
    NEED_WORDS.includes(word) ||
    /^(shop\.\w|(tool|hook|gate):.|release:\d|[a-z][a-z0-9]*(\.[a-z][a-z0-9_]*){2,}$)/.test(word)
  );
}

/** By the word before the dot in a step's key. */
const BY_PREFIX: Record<string, string[]> = {
  page: ['page'],
  agent: ['agent'],
  a2a: ['agent'],
  checkout: ['checkout'],
  ucp: ['checkout'],
  mcp: ['checkout', 'mcp'],
  merchant: ['checkout'],
  embedded: ['checkout', 'embedded', 'frame'],
  identity: ['checkout'],
};

/** What a step shows by itself to need. */
export function needsOf({ key, needs }: StepKind, step: JsonObject): string[] {
  const shopKeys = referencesIn(step)
    .map(({ reference }) => pathOf(reference))
    .filter(([name, member]) => name === 'shop' && member)
    .map((path) => path.slice(0, path[1] === 'payment' ? 3 : 2).join('.'));
  if (typeof step.as === 'string' && step.as !== GUEST) shopKeys.push(`shop.buyers.${step.as}`);
  return [...(BY_PREFIX[key.split('.')[0] ?? ''] ?? []), ...needs(step), ...shopKeys];
}
