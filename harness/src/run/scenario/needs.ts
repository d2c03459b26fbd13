import type { JsonObject } from '@seamline/protocols/json';
import { GUEST } from '../../assistant/identity/buyers.ts';
import { pathOf, referencesIn } from '../../core/variables.ts';
import { type Need, need } from '../../discovery/need.ts';
import type { StepKind } from '../steps/step.ts';

/** By the word before the dot in a step's key. */
const BY_PREFIX: Record<string, Need[]> = {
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
export function needsOf({ key, needs }: StepKind, step: JsonObject): Need[] {
  const shopKeys = referencesIn(step)
    .map(({ reference }) => pathOf(reference))
    .filter(([name, member]) => name === 'shop' && member)
    .map((path) => need('shop', path.slice(1, path[1] === 'payment' ? 3 : 2).join('.')));
  if (typeof step.as === 'string' && step.as !== GUEST) shopKeys.push(need('token', step.as));
  return [...(BY_PREFIX[key.split('.')[0] ?? ''] ?? []), ...needs(step), ...shopKeys];
}
