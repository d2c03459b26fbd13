import { priceIn, type Shop, type ShopProduct } from './shop.ts';

export interface StockedItem {
  id: string;
  title: string;
  label?: string;
  /** In minor units of the shop's currency. */
  price: number;
  stock: number;
  product: ShopProduct;
}

/** What can be bought, by variant id. */
export type Inventory = ReadonlyMap<string, StockedItem>;

export function inventoryOf(shop: Shop): Inventory {
  const items = shop.products.flatMap((product) =>
    product.variants.map(({ id, label, cents, stock }): StockedItem => {
      const title = label ? `${product.title}, ${label}` : product.title;
      return { id, title, label, price: priceIn(shop, cents), stock, product };
    }),
  );
  return new Map(items.map((item) => [item.id, item]));
}
