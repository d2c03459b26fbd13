import type { Shop, ShopProduct, ShopVariant } from './shop.ts';

export interface Selection {
  name: string;
  label: string;
}

export interface Item extends Readonly<ShopVariant> {
  title: string;
  options: Selection[];
  product: ShopProduct;
}

/** A shop's goods by their ids. It never changes, so all businesses with these products share one. */
export interface Listing {
  items: ReadonlyMap<string, Item>;
  /** By its own id, or that of a variant. */
  productWith(id: string): ShopProduct | undefined;
}

const listings = new WeakMap<Shop['products'], Listing>();

function itemOf(product: ShopProduct, variant: ShopVariant): Item {
  const { labels = [], title = [product.title, ...labels].join(', ') } = variant;
  const options = labels.map((label, index) => ({ name: product.options?.[index] ?? '', label }));
  return { ...variant, title, options, product };
}

export function listingOf({ products }: Shop): Listing {
  const known = listings.get(products);
  if (known) return known;
  const byId = new Map(products.map((product) => [product.id, product]));
  const items = new Map(products.flatMap((product) => product.variants.map((one) => [one.id, itemOf(product, one)])));
  const listing: Listing = { items, productWith: (id) => items.get(id)?.product ?? byId.get(id) };
  listings.set(products, listing);
  return listing;
}

/** An item with the stock that one business has left of it. */
export interface StockedItem extends Item {
  stock: number;
}

/** What can be bought, by variant id. */
export type Inventory = Pick<ReadonlyMap<string, StockedItem>, 'get'>;

/** An item is copied when it is first asked for, so that a business opens as fast with many goods as with few. */
export function inventoryOf(shop: Shop): Inventory {
  const stocked = new Map<string, StockedItem>();
  return {
    get(id) {
      const listed = !stocked.has(id) && listingOf(shop).items.get(id);
      if (listed) stocked.set(id, { ...listed });
      return stocked.get(id);
    },
  };
}
