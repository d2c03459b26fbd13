import type { Address } from '@seamline/protocols/ucp/model/primitives';

/** Amounts are in minor units of the shop's currency throughout. */
export interface ShopVariant {
  id: string;
  /** By default the product's, followed by the labels. */
  title?: string;
  description?: string;
  /** One for each of the product's options. */
  labels?: readonly string[];
  price: number;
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
  category?: string;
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
  from?: number;
} & ({ percent: number } | { amount: number } | { freeShipping: true });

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
  description?: string;
  carrier?: string;
  price: number;
  freeFrom?: number;
}

export interface Shop {
  name: string;
  /** What its page says first. */
  headline: string;
  currency: string;
  products: readonly ShopProduct[];
  shipping: readonly ShopService[];
  pickup: readonly ShopService[];
  stores: readonly { id: string; name: string; address: Address }[];
  codes: readonly ShopCode[];
  /** Discounts that apply by themselves, to a line that has at least `from` of an item. */
  offers: readonly { title: string; percent: number; item: string; from: number }[];
  benefits: readonly ShopBenefit[];
  /** Tax in hundredths of a percent, for each country that the shop ships to. `*` stands for every other. */
  taxRates: Readonly<Record<string, number>>;
  /** What a checkout cannot do without. */
  needs: { email: boolean; address: readonly (keyof Address)[] };
}

export function taxRateIn({ taxRates }: Shop, { address_country = '' }: Address): number | undefined {
  return taxRates[address_country.toUpperCase()] ?? taxRates['*'];
}
