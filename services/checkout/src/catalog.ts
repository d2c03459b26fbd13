import { TransportError } from '@seamline/protocols/ucp/errors';
import type { Product, Variant } from '@seamline/protocols/ucp/model/catalog';
import type { RequestBodies } from '@seamline/protocols/ucp/model/schemas';
import type { Business } from './business.ts';
import type { StockedItem } from './inventory.ts';
import { notFound } from './outcomes.ts';
import type { ShopProduct } from './shop.ts';

const PAGE_SIZE = { usual: 10, most: 50 };
const LOOKUP_LIMIT = 50;

function itemsOf({ inventory }: Business, product: ShopProduct): StockedItem[] {
  return product.variants.flatMap(({ id }) => inventory.get(id) ?? []);
}

function variantOf({ shop }: Business, { id, title, label, price, stock, product }: StockedItem): Variant {
  return {
    id,
    title,
    description: { plain: product.description },
    price: { amount: price, currency: shop.currency },
    availability: { available: stock > 0 },
    options: product.option && label ? [{ name: product.option, label }] : undefined,
  };
}

function productOf(business: Business, product: ShopProduct, shown = itemsOf(business, product)): Product {
  const all = itemsOf(business, product);
  const prices = all.map(({ price }) => price);
  const { currency } = business.shop;
  const values = all.flatMap(({ label }) => (label ? [{ label }] : []));
  return {
    id: product.id,
    title: product.title,
    description: { plain: product.description },
    url: `${business.pageUrl}/products/${product.id}`,
    categories: [{ value: product.category }],
    price_range: { min: { amount: Math.min(...prices), currency }, max: { amount: Math.max(...prices), currency } },
    options: product.option ? [{ name: product.option, values }] : undefined,
    variants: shown.map((item) => variantOf(business, item)),
  };
}

function words(text: string): string[] {
  return (
    text
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

function matches(item: StockedItem, { query = '', filters }: RequestBodies['search_catalog']): boolean {
  const { title, price, product } = item;
  const text = words(`${title} ${product.description} ${product.category}`);
  const { min = 0, max = Number.POSITIVE_INFINITY } = filters?.price ?? {};
  return (
    words(query).every((word) => text.some((known) => known.startsWith(word) || `${known}s` === word)) &&
    (!filters?.categories?.length || filters.categories.includes(product.category)) &&
    price >= min &&
    price <= max
  );
}

export function searchCatalog(business: Business, request: RequestBodies['search_catalog']): object {
  if (request.query === undefined && !request.filters) {
    throw new TransportError('invalid_request', 'A search needs a query or filters.');
  }
  const start = Number(request.pagination?.cursor ?? 0);
  if (!Number.isSafeInteger(start) || start < 0) throw new TransportError('invalid_request', 'Unknown cursor.');
  const found = business.shop.products
    .map((product) => ({ product, items: itemsOf(business, product).filter((item) => matches(item, request)) }))
    .filter(({ items }) => items.length > 0);
  const end = start + Math.min(request.pagination?.limit ?? PAGE_SIZE.usual, PAGE_SIZE.most);
  const more = end < found.length;
  return {
    products: found.slice(start, end).map(({ product, items }) => productOf(business, product, items)),
    pagination: { has_next_page: more, cursor: more ? String(end) : undefined, total_count: found.length },
  };
}

export function lookupCatalog(business: Business, { ids }: RequestBodies['lookup_catalog']): object {
  if (ids.length > LOOKUP_LIMIT) {
    throw new TransportError('request_too_large', `A lookup takes at most ${LOOKUP_LIMIT} ids.`);
  }
  const products = business.shop.products.flatMap((product) => {
    const variants = itemsOf(business, product).flatMap((item, index) => {
      const exact = ids.includes(item.id) ? [{ id: item.id, match: 'exact' }] : [];
      const featured = index === 0 && product.id !== item.id && ids.includes(product.id);
      const inputs = featured ? [...exact, { id: product.id, match: 'featured' }] : exact;
      return inputs.length > 0 ? [{ ...variantOf(business, item), inputs }] : [];
    });
    return variants.length > 0 ? [{ ...productOf(business, product, []), variants }] : [];
  });
  return { products };
}

export function getProduct(business: Business, { id, selected = [] }: RequestBodies['get_product']): object {
  const asked = business.inventory.get(id);
  const product = asked?.product ?? business.shop.products.find((one) => one.id === id) ?? notFound('product', id);
  const items = itemsOf(business, product);
  const chosen = selected.find(({ name }) => name === product.option)?.label;
  const first = asked ?? items.find(({ label }) => label === chosen);
  const detail = productOf(business, product, first ? [first, ...items.filter((item) => item !== first)] : items);
  return { product: { ...detail, selected: detail.variants[0]?.options } };
}
