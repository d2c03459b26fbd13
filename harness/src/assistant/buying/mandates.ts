import { type Approval, mandatesFor } from '@seamline/protocols/ap2/issue';
import { totalOf } from '@seamline/protocols/ap2/limits';
import { at, type JsonObject, objectAt } from '@seamline/protocols/json';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import type { Credentials } from '../../testbed/parts.ts';
import type { OwnProfile } from '../own-profile.ts';

/** What a step can get wrong about the mandates that it sends. */
export const MANDATE_SLIPS = [
  'missing',
  'forged',
  'expired',
  'reused',
  'other-checkout',
  'over-limit',
  'edited',
] as const;
export type MandateSlip = (typeof MANDATE_SLIPS)[number];

const HOUR_MS = 3_600_000;

/** Gives the members of a completion that carry the mandates. `other` is a checkout that the assistant saw earlier. */
export type MandateSigner = (approval: Approval, slip?: MandateSlip, other?: unknown) => Promise<JsonObject>;

function slipped(approval: Approval, slip: MandateSlip | undefined, other: unknown): Approval {
  const total = totalOf(approval.checkout);
  if (slip === 'expired') return { ...approval, at: approval.at - HOUR_MS };
  if (slip === 'over-limit') return { ...approval, limits: { most: total && { ...total, amount: total.amount - 1 } } };
  if (slip === 'edited') return { ...approval, checkout: { ...objectAt(approval.checkout), links: [], edited: true } };
  if (slip !== 'other-checkout') return approval;
  if (at(other, 'id') === undefined) throw new Error('"mandate: other-checkout" needs an earlier checkout.');
  return { ...approval, checkout: other };
}

export function createMandateSigner(testbed: Credentials & OwnProfile): MandateSigner {
  let last: JsonObject | undefined;
  return async (approval, slip, other) => {
    if (slip === 'missing') return {};
    if (slip === 'reused') {
      if (!last) throw new Error('"mandate: reused" needs an earlier completion.');
      return last;
    }
    const own = testbed.keys.assistant;
    const key = slip === 'forged' ? { ...generateSigningKey(), kid: own.kid } : own;
    last = await mandatesFor(slipped(approval, slip, other), { url: testbed.profile.url, key });
    return last;
  };
}
