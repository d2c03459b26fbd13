import { exponent } from '@seamline/protocols/money/currency';
import type { Address } from '@seamline/protocols/ucp/model/primitives';

/** Prices are in US cents throughout, and `priceIn` converts them. */
export interface ShopVariant {
  id: string;
  /** One for each of the product's options. */
  labels?: readonly string[];
  cents: number;
  stock: number;
  /** Of goods that are sold by weight, which show a price per 100 g. */
  grams?: number;
  /** What the buyer has to accept on the shop's own page before they can order it. */
  terms?: string;
}

export interface ShopProduct {
  id: string;
  title: string;
  description: string;
  category: string;
  /** What the variants differ in, such as "Colour". */
  options?: readonly string[];
  /** A notice that has to stay in view wherever the product is shown. */
  disclosure?: string;
  /** Where it ships from, if not from the shop's warehouse. */
  origin?: string;
  variants: readonly ShopVariant[];
}

export type ShopCode = {
  code: string;
  title: string;
  expired?: boolean;
  /** It combines with no other code. */
  alone?: boolean;
  forMembers?: boolean;
  /** The least subtotal that it needs. */
  fromCents?: number;
} & ({ percent: number } | { cents: number } | { freeShipping: true });

/** A discount for a claim in `context.eligibility`, which the buyer's email or the card's last digits have to prove. */
export interface ShopBenefit {
  claim: string;
  title: string;
  percent: number;
  proof: { email: string } | { card: string };
}

/** An option of shipping or pickup. */
export interface ShopService {
  id: string;
  title: string;
  description: string;
  carrier?: string;
  cents: number;
  freeFromCents?: number;
}

export interface Shop {
  name: string;
  currency: string;
  products: readonly ShopProduct[];
  shipping: readonly ShopService[];
  pickup: readonly ShopService[];
  stores: readonly { id: string; name: string; address: Address }[];
  codes: readonly ShopCode[];
  /** Discounts that apply by themselves, to a line that has at least `from` of an item. */
  offers: readonly { title: string; percent: number; item: string; from: number }[];
  benefits: readonly ShopBenefit[];
  /** Tax in hundredths of a percent, for each country that the shop ships to. */
  taxRates: Readonly<Record<string, number>>;
  /** What a checkout cannot do without. */
  needs: { email: boolean; address: readonly (keyof Address)[] };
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
export function priceIn({ currency }: Pick<Shop, 'currency'>, cents: number): number {
  const list = PRICE_LISTS[currency];
  const digits = exponent(currency);
  if (!list || digits === undefined) throw new Error(`The shop has no prices in ${currency}.`);
  return Math.round((cents * list.rate * 10 ** digits) / 100 / list.step) * list.step;
}
