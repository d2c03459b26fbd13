import { at, type JsonObject, listAt, numberAt, stringAt } from '../json.ts';
import { formatMoney } from '../money/currency.ts';
import { amountIn } from '../ucp/amounts.ts';

export interface Money {
  /** In minor units. */
  amount: number;
  currency: string;
}

/** What a buyer allows an assistant, for each purchase. */
export interface Limits {
  most?: Money;
  /** A merchant goes by the origin of its UCP profile. */
  merchants?: readonly string[];
  /** Milliseconds since 1970. */
  until?: number;
}

export function totalOf(checkout: unknown): Money | undefined {
  const [amount, currency] = [amountIn(checkout), stringAt(checkout, 'currency')];
  return amount === undefined || !currency ? undefined : { amount, currency };
}

export function shown({ amount, currency }: Money): string {
  return formatMoney(amount, currency);
}

/** How a purchase goes beyond the limits, if it does, as a clause. */
export function breachOf(
  { most, merchants, until }: Limits,
  purchase: { total: Money; merchant: string; at: number },
): string | undefined {
  const { total, merchant } = purchase;
  if (most && total.currency !== most.currency)
    return `the limit is in ${most.currency} and the total in ${total.currency}`;
  if (most && total.amount > most.amount) return `${shown(total)} is over the limit of ${shown(most)}`;
  if (merchants && !merchants.includes(merchant)) return `${merchant} is not among the merchants allowed`;
  return until !== undefined && purchase.at >= until ? 'the permission has expired' : undefined;
}

export function merchantAt(origin: string): JsonObject {
  return { id: origin, name: new URL(origin).host, website: origin };
}

/** Limits as the constraints of a payment mandate. Their end is the mandate's `exp`. */
export function constraintsFor({ most, merchants }: Limits): JsonObject[] {
  return [
    ...(most ? [{ type: 'payment.amount_range', currency: most.currency, max: most.amount }] : []),
    ...(merchants ? [{ type: 'payment.allowed_payees', allowed: merchants.map(merchantAt) }] : []),
  ];
}

/** The way back, for one constraint. There is none for a constraint that we cannot evaluate. */
export function limitsFrom(constraint: unknown): Limits | undefined {
  const type = at(constraint, 'type');
  if (type === 'payment.allowed_payees') {
    return { merchants: listAt(constraint, 'allowed').flatMap((one) => stringAt(one, 'id') ?? []) };
  }
  const [amount, currency] = [numberAt(constraint, 'max'), stringAt(constraint, 'currency')];
  const known = type === 'payment.amount_range' && at(constraint, 'min') === undefined;
  return known && amount !== undefined && currency ? { most: { amount, currency } } : undefined;
}
