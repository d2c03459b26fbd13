import { stringAt } from '@seamline/protocols/json';
import type { Instrument } from '@seamline/protocols/ucp/model/checkout';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import { problem } from './outcomes.ts';
import type { Shop, ShopBenefit } from './shop.ts';

const pathOf = (index: number): string => `$.context.eligibility[${index}]`;

export function benefitOf(shop: Shop, claim: string): ShopBenefit | undefined {
  return shop.benefits.find((benefit) => benefit.claim === claim);
}

/** What became of each claim. One that the shop does not know blocks nothing. */
export function claimMessages(shop: Shop, claims: readonly string[]): Message[] {
  return claims.map((claim, index) => {
    const benefit = benefitOf(shop, claim);
    const path = pathOf(index);
    return benefit
      ? { type: 'info', code: 'eligibility_accepted', path, content: `${benefit.title}, to be verified when you pay.` }
      : { type: 'warning', code: 'eligibility_not_accepted', path, content: `The shop has no benefit for ${claim}.` };
  });
}

/** The accepted claims that a completion does not prove [checkout > Eligibility Verification at Completion]. */
export function unprovenClaims(shop: Shop, claims: readonly string[], email?: string, card?: Instrument): Message[] {
  return claims.flatMap((claim, index) => {
    const benefit = benefitOf(shop, claim);
    if (!benefit) return [];
    const { title, proof } = benefit;
    const proven = 'email' in proof ? proof.email === email : proof.card === stringAt(card, 'display', 'last_digits');
    const content = `"${title}" could not be verified. Prove the claim, or withdraw it.`;
    return proven ? [] : [problem('eligibility_invalid', content, pathOf(index))];
  });
}
