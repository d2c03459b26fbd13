import type { AppliedDiscount } from '@seamline/protocols/ucp/model/extensions';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { Line } from './lines.ts';
import { priceIn, type Shop, type ShopDiscount } from './shop.ts';

export interface Reductions {
  applied: AppliedDiscount[];
  /** What comes off each line, off the goods as a whole, and off the shipping. */
  offLines: number[];
  offOrder: number;
  offShipping: number;
  messages: Message[];
}

function acceptCodes(shop: Shop, codes: readonly string[]): { accepted: ShopDiscount[]; messages: Message[] } {
  const accepted: ShopDiscount[] = [];
  const messages: Message[] = [];
  for (const [index, code] of codes.entries()) {
    const refuse = (reason: string, why: string): void => {
      const path = `$.discounts.codes[${index}]`;
      messages.push({ type: 'warning', code: `discount_code_${reason}`, path, content: `The code ${code} ${why}.` });
    };
    const discount = shop.discounts.find((known) => known.code === code.toUpperCase());
    if (!discount) refuse('invalid', 'does not exist');
    else if (discount.expired) refuse('expired', 'has expired');
    else if (accepted.includes(discount)) refuse('already_applied', 'is already applied');
    else accepted.push(discount);
  }
  return { accepted, messages };
}

/** Percentages come off first, whatever the order of the codes, and nothing goes below zero. */
export function reductionsFor(shop: Shop, codes: readonly string[], lines: readonly Line[], shipping = 0): Reductions {
  const { accepted, messages } = acceptCodes(shop, codes);
  const result: Reductions = { applied: [], offLines: lines.map(() => 0), offOrder: 0, offShipping: 0, messages };
  const left = (): number[] => lines.map(({ item, quantity }, i) => item.price * quantity - (result.offLines[i] ?? 0));

  for (const discount of accepted.sort((a, b) => Number('percent' in b) - Number('percent' in a))) {
    const apply = (amount: number, detail?: Partial<AppliedDiscount>): number => {
      const { code, title } = discount;
      if (amount > 0) result.applied.push({ code, title, amount, priority: result.applied.length + 1, ...detail });
      return amount;
    };
    if ('percent' in discount) {
      const shares = left().map((amount) => Math.round((amount * discount.percent) / 100));
      result.offLines = result.offLines.map((amount, index) => amount + (shares[index] ?? 0));
      const allocations = shares.map((amount, index) => ({ path: `$.line_items[${index}]`, amount }));
      apply(sum(shares), { method: 'each', allocations });
    } else if ('cents' in discount) {
      result.offOrder += apply(Math.min(priceIn(shop, discount.cents), sum(left()) - result.offOrder));
    } else {
      result.offShipping += apply(shipping - result.offShipping);
    }
  }
  return result;
}

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
