import { sum } from '@seamline/protocols/ucp/amounts';
import type { AppliedDiscount } from '@seamline/protocols/ucp/model/extensions';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import { acceptCodes, codeWarning } from './codes.ts';
import { benefitOf, claimMessages } from './eligibility.ts';
import { type Line, subtotalOf } from './lines.ts';
import type { Shop } from './shop.ts';

/** What a buyer brings that may lower the price. */
export interface Entitlements {
  codes?: string[];
  claims?: readonly string[];
  signedIn?: boolean;
}

export interface Reductions {
  applied: AppliedDiscount[];
  /** What comes off each line, off the goods as a whole, and off the shipping. */
  offLines: number[];
  offOrder: number;
  offShipping: number;
  messages: Message[];
}

/** The shop's offers come off first, then claims, then percentages, then the rest. Nothing goes below zero. */
export function reductionsFor(shop: Shop, entitled: Entitlements, lines: readonly Line[], shipping = 0): Reductions {
  const { codes = [], claims = [], signedIn } = entitled;
  const { accepted, messages } = acceptCodes(shop, codes, { subtotal: subtotalOf(lines), shipping, signedIn });
  const result: Reductions = { applied: [], offLines: lines.map(() => 0), offOrder: 0, offShipping: 0, messages };
  const left = (): number[] => lines.map(({ item, quantity }, i) => item.price * quantity - (result.offLines[i] ?? 0));

  function apply(amount: number, detail: Omit<AppliedDiscount, 'amount'>): number {
    if (amount > 0) result.applied.push({ ...detail, amount, priority: result.applied.length + 1 });
    return amount;
  }

  function takeOffLines(
    percent: number,
    detail: Omit<AppliedDiscount, 'amount'>,
    covered = lines.map(() => true),
  ): number {
    const shares = left().map((amount, index) => (covered[index] ? Math.round((amount * percent) / 100) : 0));
    result.offLines = result.offLines.map((amount, index) => amount + (shares[index] ?? 0));
    const allocations = shares.flatMap((amount, index) =>
      amount > 0 ? { path: `$.line_items[${index}]`, amount } : [],
    );
    return apply(sum(shares), { ...detail, method: 'each', allocations });
  }

  for (const { title, percent, item, from } of shop.offers) {
    takeOffLines(
      percent,
      { title, automatic: true },
      lines.map((line) => line.item.id === item && line.quantity >= from),
    );
  }
  for (const { title, percent, claim } of claims.flatMap((one) => benefitOf(shop, one) ?? [])) {
    takeOffLines(percent, { title, automatic: true, provisional: true, eligibility: claim });
  }
  for (const [discount, index] of [...accepted].sort(([a], [b]) => Number('percent' in b) - Number('percent' in a))) {
    const detail = { code: discount.code, title: discount.title };
    const before = result.applied.length;
    if ('percent' in discount) takeOffLines(discount.percent, detail);
    else if ('amount' in discount)
      result.offOrder += apply(Math.min(discount.amount, sum(left()) - result.offOrder), detail);
    else result.offShipping += apply(shipping - result.offShipping, detail);
    if (result.applied.length === before)
      messages.push(codeWarning(codes, index, 'not_applicable', 'has nothing to take off yet'));
  }
  return { ...result, messages: [...messages, ...claimMessages(shop, claims)] };
}
