import { exponent } from '@seamline/protocols/money/currency';

/** Prices are in US cents here, and `priceIn` converts them. */
export interface ShopProduct {
  id: string;
  title: string;
  description: string;
  category: string;
  /** What the variants differ in, such as "Colour". */
  option?: string;
  variants: { id: string; label?: string; cents: number; stock: number }[];
}

export type ShopDiscount = { code: string; title: string; expired?: boolean } & (
  | { percent: number }
  | { cents: number }
  | { freeShipping: true }
);

export interface Shop {
  name: string;
  currency: string;
  products: readonly ShopProduct[];
  shipping: readonly { id: string; title: string; description: string; cents: number; freeFromCents?: number }[];
  discounts: readonly ShopDiscount[];
  /** Tax in hundredths of a percent, for each country that the shop ships to. */
  taxRates: Readonly<Record<string, number>>;
}

/** Units per US dollar, and the step in minor units to which prices are rounded. */
const PRICE_LISTS: Readonly<Record<string, { rate: number; step: number }>> = {
  USD: { rate: 1, step: 1 },
  EUR: { rate: 0.9, step: 5 },
  GBP: { rate: 0.8, step: 5 },
  HUF: { rate: 360, step: 500 },
  JPY: { rate: 150, step: 10 },
  KRW: { rate: 1400, step: 100 },
  KWD: { rate: 0.31, step: 5 },
  IQD: { rate: 1310, step: 250_000 },
};

export const CURRENCIES: readonly string[] = Object.keys(PRICE_LISTS);

/** A price in the minor units of the shop's currency. */
export function priceIn({ currency }: Shop, cents: number): number {
  const list = PRICE_LISTS[currency];
  const digits = exponent(currency);
  if (!list || digits === undefined) throw new Error(`The shop has no prices in ${currency}.`);
  return Math.round((cents * list.rate * 10 ** digits) / 100 / list.step) * list.step;
}
