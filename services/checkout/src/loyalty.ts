import { listAt, stringAt } from '@seamline/protocols/json';
import { amountIn } from '@seamline/protocols/ucp/amounts';
import { NEW_CAPABILITY } from '@seamline/protocols/ucp/names';
import type { Intersection } from '@seamline/protocols/ucp/negotiate';
import type { Business, Caller } from './business.ts';
import type { ShopBenefit } from './shop.ts';

/** Every buyer with an account is a member, and needs no claim. */
const REGULARS = 'example.seamline.regulars';

/** A claim stays provisional until a completion has verified it. */
function claimed({ claim, title }: ShopBenefit, verified: boolean): object {
  const tiers = [{ id: 'member', name: 'Member', benefits: [{ id: 'discount', description: title }] }];
  return { id: claim, name: title, provisional: !verified, display_id: verified ? '****0001' : undefined, tiers };
}

function regular(accountId: string, basket: object): object {
  const earning_forecast = { amount: Math.floor((amountIn(basket, 'subtotal') ?? 0) / 100) };
  return {
    id: 'regulars',
    name: 'Regulars',
    provisional: false,
    display_id: `****${accountId.slice(-1).padStart(4, '0')}`,
    tiers: [{ id: 'green', name: 'Green leaf' }],
    rewards: [{ currency: { name: 'Leaves', code: 'LEAF' }, earning_forecast }],
  };
}

/** What the loyalty extension adds to a cart or checkout [loyalty > Loyalty behavior]. */
export function loyaltyFor({ shop }: Business, { account }: Caller, basket: object, active: Intersection): object {
  if (!active.has(NEW_CAPABILITY.loyalty)) return {};
  const claims = listAt(basket, 'context', 'eligibility');
  const verified = stringAt(basket, 'status')?.startsWith('complete') ?? false;
  const memberships = [
    ...shop.benefits.filter(({ claim }) => claims.includes(claim)).map((one) => [one.claim, claimed(one, verified)]),
    ...(account ? [[REGULARS, regular(account.id, basket)]] : []),
  ];
  return memberships.length > 0 ? { loyalty: Object.fromEntries(memberships) } : {};
}
