import { exponent } from '@seamline/protocols/money/currency';
import { findAmounts, type WrittenAmount } from '@seamline/protocols/money/text';

/** In minor units. It keeps 9,999 of an item within the safe integers. */
const LARGEST = 4e11;
const LONGEST_TEXT = 40;
const THREE_AFTER_A_MARK = /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/;

/** An amount as a cell or a setting holds it. A number is in major units. */
export type Written = string | number;

function amountIn(written: string, currency?: string): WrittenAmount | undefined {
  if (written.length > LONGEST_TEXT) return undefined;
  const code = /(?<![a-z])[a-z]{3}(?![a-z])/;
  const text = written.replace(/\s+/g, ' ').replace(code, (word) => word.toUpperCase());
  const [found] = findAmounts(text, { currency });
  // "$5 USD" says one thing twice. Any other word beside the amount may change what it means.
  const rest = found && text.replace(found.text, '').trim();
  if (!found || rest === '') return found;
  return found.currencies.includes(rest ?? '') ? { ...found, currencies: [rest ?? ''] } : undefined;
}

/** The currency that an amount names beyond doubt, if any. `$` and `kr` stand for several. */
export function currencyIn(written: Written): string | undefined {
  const { currencies = [] } = amountIn(String(written)) ?? {};
  return currencies.length === 1 ? currencies[0] : undefined;
}

/** Minor units. It throws the rest of a sentence that begins with the amount. */
export function minorUnitsOf(written: Written, currency: string): number {
  const decimals = exponent(currency) ?? 2;
  const unread = (why: string): Error => new Error(`${why} Write it like "${(1250).toFixed(decimals)} ${currency}".`);
  const tooFine = (): Error => unread(`cannot be an amount in ${currency}, which has ${decimals} decimals.`);
  const text = String(written);
  const found = amountIn(text, currency);
  if (!found) throw unread('is no amount.');
  if (found.currencies.length > 0 && !found.currencies.includes(currency))
    throw new Error(`is not in ${currency}, as the shop's other amounts are. One shop cannot mix currencies.`);
  if (typeof written === 'number' && (text.split('.')[1]?.length ?? 0) > decimals) throw tooFine();
  // Without decimals the mark can only group, and with three a point is the feed format's own decimal mark.
  if (THREE_AFTER_A_MARK.test(text) && decimals > 0 && (decimals < 3 || found.amount === undefined))
    throw unread('is ambiguous: its mark may set off thousands or decimals.');
  if (found.amount === undefined) throw tooFine();
  if (found.amount < 0) throw new Error('is below zero.');
  if (found.amount > LARGEST) throw new Error(`is above the limit of ${LARGEST / 10 ** decimals} ${currency}.`);
  return found.amount;
}
