import { at, listAt, numberAt } from '../json.ts';

/** One amount from the `totals` of a checkout, cart, order, line or option. */
export function amountIn(holder: unknown, type = 'total'): number | undefined {
  const entry = listAt(holder, 'totals').find((one) => at(one, 'type') === type);
  return numberAt(entry, 'amount');
}

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
