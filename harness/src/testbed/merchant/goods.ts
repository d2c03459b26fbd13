import {
  type Extra,
  inCurrency,
  PAGE_SIZE,
  type Shop,
  type ShopProduct,
  type ShopVariant,
  TEA_SHOP,
} from '@seamline/checkout';
import { UsageError } from '../../core/errors.ts';
import { SAMPLE_SHOP, type ShopDetails } from '../sample.ts';
import type { Target } from '../target/target.ts';

export type { ShopProduct, ShopService, ShopVariant } from '@seamline/checkout';

/** What our page, agent and checkout sell, on which terms, and to whom. It is plain data, which a thread can be sent. */
export interface Merchant {
  shop: Shop;
  /** What a journey needs to know in order to buy there. */
  details: ShopDetails;
  apiKeys: readonly string[];
  /** Its checkout serves no caller without a key, a signature or a token. */
  refusesAnonymous?: boolean;
  extras?: readonly Extra[];
  /** The members of the shop that are not the sample's. */
  changed: readonly string[];
}

export const SAMPLE_MERCHANT: Merchant = { shop: TEA_SHOP, details: SAMPLE_SHOP, apiKeys: [], changed: [] };

export const SAMPLE_IDS: ReadonlySet<unknown> = new Set(
  TEA_SHOP.products.flatMap((product) => [product, ...product.variants].map(({ id }) => id)),
);

export type Terms = Partial<Pick<Shop, 'currency' | 'products' | 'shipping' | 'taxRates'>>;

const ANY_SHOP = { name: 'Test shop', headline: 'All products' };

/** The most that any bundled journey orders of one item. */
const PLENTY = 5;
/** In minor units. A tenth off anything cheaper would round to nothing. */
const LEAST_PRICE = 10;

export const NOTHING_TO_BUY = `merchant.catalog has nothing with ${PLENTY} in stock at ${LEAST_PRICE} minor units or more, which a journey needs.`;

/** The variants that a journey can buy. */
export function plentiful(products: readonly ShopProduct[]): ShopVariant[] {
  return products.flatMap(({ variants }) =>
    variants.filter(({ stock, price }) => stock >= PLENTY && price >= LEAST_PRICE),
  );
}

/** The first goods that suit a journey. The words for them are letters and figures, which any step can carry. */
function pickFrom(products: readonly ShopProduct[], wanted?: string): Partial<ShopDetails> {
  const items = products.flatMap(({ variants }) => variants);
  const suited = plentiful(products);
  const item = items.find(({ id }) => id === wanted) ?? suited[0];
  const words = item?.title?.match(/[\p{L}\p{M}\p{N}]{1,24}/gu)?.slice(0, 6);
  const query = words?.join(' ') ?? '*';
  return {
    item: item?.id,
    otherItem: suited.find(({ id }) => id !== item?.id)?.id,
    outOfStockItem: items.find(({ stock }) => stock === 0)?.id,
    query,
    broadQuery: products.length > PAGE_SIZE.usual ? '*' : undefined,
    message: `Add two ${query}`,
    restricted: undefined,
    escalatedItem: undefined,
    scarce: undefined,
  };
}

/** The sample shop with some of its terms replaced. `item` is what journeys buy, if the products have it. */
export function merchantWith(terms: Terms, apiKeys: readonly string[] = [], item?: string): Merchant {
  const given = Object.fromEntries(Object.entries(terms).filter(([, value]) => value !== undefined));
  const shop: Shop = {
    ...inCurrency(TEA_SHOP, terms.currency ?? TEA_SHOP.currency),
    ...(terms.products && ANY_SHOP),
    ...given,
  };
  // The buyer lives, and the stores stand, in a country that the shop serves.
  const countries = Object.keys(shop.taxRates).filter((one) => one !== '*');
  const address_country = countries.includes('US') ? 'US' : (countries[0] ?? 'US');
  return {
    shop: { ...shop, stores: shop.stores.map((one) => ({ ...one, address: { ...one.address, address_country } })) },
    details: {
      ...SAMPLE_SHOP,
      address: { ...SAMPLE_SHOP.address, address_country },
      ...(terms.taxRates && { undeliverable: undefined }),
      ...(terms.products && pickFrom(terms.products, item)),
    },
    apiKeys,
    refusesAnonymous: apiKeys.length > 0,
    changed: Object.keys(given),
  };
}

/** What journeys know of the shop. In front of our checkout, a team's page or agent sells our merchant's goods. */
export function detailsAt(target: Target | undefined, merchant: Merchant | undefined): ShopDetails {
  if (!target) return (merchant ?? SAMPLE_MERCHANT).details;
  if (!merchant || target.checkout) return target.shop;
  const { shop, allow } = target.config;
  const { details } = merchant;
  return { ...details, ...shop, buyers: target.shop.buyers, message: allow.message ?? details.message };
}

/** For what is written for the sample goods. A client's keys and extras go on working. */
export function withSampleGoods(merchant: Merchant | undefined): Merchant | undefined {
  return (
    merchant && {
      ...SAMPLE_MERCHANT,
      apiKeys: merchant.apiKeys,
      refusesAnonymous: merchant.refusesAnonymous,
      extras: merchant.extras,
    }
  );
}

/** A scenario may name a currency. Only the sample goods have prices in any. */
export function shopIn({ shop, changed }: Merchant, currency = shop.currency): Shop {
  if (currency !== shop.currency && changed.includes('products'))
    throw new UsageError(
      `The shop cannot sell in ${currency}: the prices of merchant.catalog are in ${shop.currency}.`,
    );
  return inCurrency(shop, currency);
}
