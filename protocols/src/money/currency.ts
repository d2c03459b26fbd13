import { data } from 'currency-codes';

const exponents: ReadonlyMap<string, number> = new Map(data.map(({ code, digits }) => [code, digits]));
const formats = new Map<string, Intl.NumberFormat>();

/** The decimals of a currency by ISO 4217. `Intl` departs from it: it gives HUF, IDR and IQD none. */
export function exponent(currency: string): number | undefined {
  return exponents.get(currency);
}

/** An amount in minor units as a person reads it. */
export function formatMoney(amount: number, currency: string): string {
  const digits = exponent(currency);
  if (digits === undefined) return `${amount} ${currency}`;
  let format = formats.get(currency);
  if (!format) {
    const fraction = { minimumFractionDigits: digits, maximumFractionDigits: digits };
    format = new Intl.NumberFormat('en', { style: 'currency', currency, ...fraction });
    formats.set(currency, format);
  }
  return format.format(amount / 10 ** digits);
}

/** Whether a text shows this amount, with any grouping and either decimal mark. */
export function showsAmount(text: string, amount: number, currency: string): boolean {
  const digits = exponent(currency) ?? 2;
  const numbers = text.match(/\d+(?:[.,'\u00a0\u202f]\d+| \d{3}\b)*/g) ?? [];
  return [...numbers, ...numbers.flatMap((number) => number.split(' '))].some((number) => {
    const groups = number.split(/\D/);
    const figures = Number(groups.join(''));
    const last = groups.length > 1 ? (groups.at(-1)?.length ?? 0) : 0;
    // Three figures after a mark may be thousands or decimals; any other count is decimals.
    const decimals = last === 3 ? [0, 3] : [last];
    return decimals.some((count) => figures * 10 ** digits === Math.abs(amount) * 10 ** count);
  });
}
