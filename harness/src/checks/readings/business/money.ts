import { at, stringAt } from '@seamline/protocols/json';
import { formatMoney } from '@seamline/protocols/money/currency';
import { quoted } from '../../../core/check/check.ts';
import { bodyOf, type Place } from '../../../core/trace/message.ts';

/** An amount in minor units as a person reads it, in the currency that is stated nearest around a place. */
export function money({ exchange, side, path }: Place, amount: unknown): string {
  // Money notation would round a fraction of a minor unit away.
  const plain = `${typeof amount === 'number' ? amount : quoted(amount)} minor units`;
  if (typeof amount !== 'number' || !Number.isSafeInteger(amount)) return plain;
  const body = bodyOf(exchange, side);
  for (let depth = path.length; depth >= 0; depth--) {
    const currency = stringAt(at(body, ...path.slice(0, depth)), 'currency');
    if (currency) return formatMoney(amount, currency);
  }
  return plain;
}
