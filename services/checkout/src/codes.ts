import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { Shop, ShopCode } from './shop.ts';

interface Basket {
  subtotal: number;
  shipping: number;
  signedIn?: boolean;
}

export function codeWarning(codes: readonly string[], index: number, reason: string, why: string): Message {
  const path = `$.discounts.codes[${index}]`;
  return { type: 'warning', code: `discount_code_${reason}`, path, content: `The code ${codes[index]} ${why}.` };
}

/** The reason of [discount > Rejected Codes] for which a known code is refused, and that reason in words. */
function objection(code: ShopCode, earlier: readonly ShopCode[], basket: Basket): [string, string] | undefined {
  if (code.expired) return ['expired', 'has expired'];
  if (earlier.includes(code)) return ['already_applied', 'is already applied'];
  if (code.forMembers && !basket.signedIn) return ['user_not_logged_in', 'is for buyers who have signed in'];
  if (basket.subtotal < (code.from ?? 0)) return ['user_ineligible', 'needs a larger basket'];
  // Refused here, so that it shuts out no code that stands alone.
  if ('freeShipping' in code && basket.shipping === 0) return ['not_applicable', 'has nothing to take off yet'];
  const clashes = earlier.some(({ alone }) => alone || code.alone);
  return clashes ? ['combination_disallowed', 'does not combine with the codes before it'] : undefined;
}

/** The codes that count, each with its place in the request, and a warning for each of the others. */
export function acceptCodes(
  shop: Shop,
  codes: readonly string[],
  basket: Basket,
): { accepted: Map<ShopCode, number>; messages: Message[] } {
  const accepted = new Map<ShopCode, number>();
  const messages: Message[] = [];
  for (const [index, given] of codes.entries()) {
    const code = shop.codes.find((known) => known.code === given.toUpperCase());
    const refusal = code && objection(code, [...accepted.keys()], basket);
    if (!code) messages.push(codeWarning(codes, index, 'invalid', 'does not exist'));
    else if (refusal) messages.push(codeWarning(codes, index, ...refusal));
    else accepted.set(code, index);
  }
  return { accepted, messages };
}
