import { at, type JsonObject, listAt, numberAt, sortedJson, stringAt } from '../json.ts';
import type { Flaw } from './flaw.ts';
import { breachOf, limitsFrom, type Money, shown, totalOf } from './limits.ts';
import type { Mandates } from './verify.ts';

function outOfScope(reason: string, more?: Partial<Flaw>): Flaw {
  return { code: 'mandate_scope_mismatch', reason, approximate: true, ...more };
}

function isSame(one: Money, other: Money): boolean {
  return one.amount === other.amount && one.currency === other.currency;
}

/** What is bought, without the titles and order that may differ between two views of it. */
function goodsIn(checkout: unknown): string {
  const lines = listAt(checkout, 'line_items');
  return sortedJson(
    lines.map((line) => sortedJson([at(line, 'item', 'id'), at(line, 'quantity'), at(line, 'item', 'price')])).sort(),
  );
}

function paymentFlaw(payment: JsonObject, total: Money): Flaw | undefined {
  const amount = numberAt(payment, 'payment_amount', 'amount');
  const currency = stringAt(payment, 'payment_amount', 'currency');
  if (amount === undefined || !currency) return outOfScope('The payment mandate states no amount.');
  if (!isSame({ amount, currency }, total)) {
    return outOfScope(`The payment mandate is for ${shown({ amount, currency })}, and the total is ${shown(total)}.`);
  }
  for (const constraint of listAt(payment, 'constraints')) {
    const limits = limitsFrom(constraint);
    if (!limits) return outOfScope('The payment mandate has a constraint of an unknown kind.', { unverifiable: true });
    const breach = breachOf(limits, { total, merchant: stringAt(payment, 'payee', 'id') ?? '', at: 0 });
    if (breach) return outOfScope(`The payment mandate breaks its own constraints: ${breach}.`);
  }
  return undefined;
}

/** Holds verified mandates against the checkout that they are used for, and never against the one that they enclose. */
export function scopeFlaw({ checkout, payment }: Mandates, present: unknown): Flaw | undefined {
  if (checkout.id !== at(present, 'id')) {
    return outOfScope('The mandate is for another checkout.', { approximate: false });
  }
  const [signed, total] = [totalOf(checkout), totalOf(present)];
  if (!signed || !total) return outOfScope('The checkout has no total.', { unverifiable: true });
  if (!isSame(signed, total))
    return outOfScope(`The mandate is for ${shown(signed)}, and the total is ${shown(total)}.`);
  if (goodsIn(checkout) !== goodsIn(present))
    return outOfScope('The mandate is for other items than the checkout holds.');
  return payment && paymentFlaw(payment, total);
}
