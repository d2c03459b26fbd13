import type { Product, Variant } from '@seamline/protocols/ucp/model/catalog';
import type { Message } from '@seamline/protocols/ucp/model/primitives';
import type { RequestBodies } from '@seamline/protocols/ucp/model/schemas';
import type { Business } from '../business.ts';
import { converted, hasRate } from '../conversion.ts';
import type { Item, StockedItem } from '../inventory.ts';
import { disclosures } from '../outcomes.ts';
import type { ShopProduct } from '../shop.ts';

export function itemsOf({ inventory }: Business, product: ShopProduct): StockedItem[] {
  return product.variants.flatMap(({ id }) => inventory.get(id) ?? []);
}

/** Release 2026-08-25 wants the text, and the earlier one does not mind it. */
function weight(grams: number): { value: number; unit: string; display_text: string } {
  return { value: grams, unit: 'GRM', display_text: 'g' };
}

export function variantOf(
  { shop }: Business,
  { id, title, description, options, price, grams, stock, product }: StockedItem,
): Variant {
  return {
    id,
    title,
    description: { plain: description ?? product.description },
    price: { amount: price, currency: shop.currency },
    unit_price: grams
      ? {
          amount: Math.round((price / grams) * 100),
          currency: shop.currency,
          measure: weight(grams),
          reference: weight(100),
        }
      : undefined,
    availability: { available: stock > 0, status: stock > 0 ? 'in_stock' : 'out_of_stock' },
    options: options.length > 0 ? options : undefined,
  };
}

export function productOf(business: Business, product: ShopProduct, shown: readonly StockedItem[]): Product {
  const prices = product.variants.map(({ price }) => price);
  const { currency } = business.shop;
  return {
    id: product.id,
    title: product.title,
    description: { plain: product.description },
    url: `${business.pageUrl}/products/${encodeURIComponent(product.id)}`,
    categories: product.category ? [{ value: product.category }] : undefined,
    price_range: { min: { amount: Math.min(...prices), currency }, max: { amount: Math.max(...prices), currency } },
    options: product.options?.map((name, index) => ({
      name,
      values: [...new Set(product.variants.flatMap(({ labels }) => labels?.[index] ?? []))].map((label) => ({ label })),
    })),
    variants: shown.map((item) => variantOf(business, item)),
  };
}

export interface Filter {
  admits(item: Item): boolean;
  messages: Message[];
}

/** A price filter is in `context.currency`, and is set aside where the shop cannot convert [catalog > Context]. */
export function filterOf({ shop }: Business, { filters = {}, context }: RequestBodies['search_catalog']): Filter {
  const currency = context?.currency ?? shop.currency;
  const convertible = currency === shop.currency || (hasRate(currency) && hasRate(shop.currency));
  const { min = 0, max = Number.POSITIVE_INFINITY } = filters.price ?? {};
  const affordable = (price: number): boolean => price >= min && price <= max;
  const content = `The price filter was not applied: the shop has no prices in ${currency}.`;
  return {
    admits: ({ product, price }) =>
      (!filters.categories?.length || filters.categories.includes(product.category ?? '')) &&
      (!convertible || affordable(converted(price, shop.currency, currency))),
    messages: filters.price && !convertible ? [{ type: 'info', code: 'filter_ignored', content }] : [],
  };
}

/** The messages of an answer that lists products, or none. */
export function listingMessages(products: readonly ShopProduct[], others: readonly Message[]): Message[] | undefined {
  const messages = [...disclosures(products, (index) => `$.products[${index}]`), ...others];
  return messages.length > 0 ? messages : undefined;
}
