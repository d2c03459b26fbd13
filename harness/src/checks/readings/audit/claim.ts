import type { Place } from '../../../core/trace/message.ts';

/** Where a shop says what a product costs. The first that states a price is the one that the others are held to. */
export const SOURCES = ['checkout', 'catalog', 'page', 'schema.org', 'tools'] as const;
export type Source = (typeof SOURCES)[number];

/** A product of the sample, in the variant that is compared. */
export interface Product {
  title: string;
  /** The id to put in a checkout. */
  id?: string;
  url?: string;
  currency?: string;
  soldOut?: boolean;
  /** The ids, SKUs and GTINs of this variant, as `keyOf` gives them. */
  keys: string[];
  /** Its title and the product's id, which its other variants have too. */
  names: string[];
  /** The lowest and the highest price, if it has other variants. */
  range?: [number, number];
}

export interface Price {
  /** In minor units. A whole number of a tool's may be meant in either unit, and so has two. */
  amounts: number[];
  /** What its sign or code may mean. Empty if it has none. */
  currencies: string[];
  /** It is the product's price, and not perhaps some other amount. One that is not sure can only agree. */
  sure: boolean;
  place: Place;
  /** The tool and member that hold it. */
  member?: string;
}

/** What one source says of one product. */
export interface Claim {
  source: Source;
  /** Who says so, as the subject of a sentence. */
  speaker: string;
  /** It names the variant, and not just its product. */
  exact: boolean;
  prices: Price[];
  stock?: { available: boolean; sure: boolean; place: Place };
  /** It says that its prices are without tax. */
  net?: boolean;
}

/** Equal for ids and titles that differ only in case and spacing, and for the lengths of one GTIN. */
export function keyOf(value: unknown): string {
  if (typeof value !== 'string' && typeof value !== 'number') return '';
  const text = String(value).normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
  return /^\d{8,14}$/.test(text) ? text.padStart(14, '0') : text;
}

/** A short number is left out, since two systems count their products in their own ways. */
export function keysOf(values: readonly unknown[]): string[] {
  return values.map(keyOf).filter((key) => !/^\d{0,4}$/.test(key));
}

/** Those that name the variant, or else those that name its product. */
export function naming<One>(
  product: Product,
  all: readonly One[],
  valuesOf: (one: One) => readonly unknown[],
): { found: One[]; exact: boolean } {
  const having = (keys: string[]): One[] => all.filter((one) => valuesOf(one).some((v) => keys.includes(keyOf(v))));
  const found = having(product.keys);
  return found.length > 0 ? { found, exact: true } : { found: having(product.names), exact: !product.range };
}
