import { priceIn, type Shop, type ShopProduct, type ShopVariant } from './shop.ts';

export interface Selection {
  name: string;
  label: string;
}

export interface StockedItem extends ShopVariant {
  title: string;
  options: Selection[];
  /** In minor units of the shop's currency. */
  price: number;
  product: ShopProduct;
}

/** What can be bought, by variant id. */
export type Inventory = ReadonlyMap<string, StockedItem>;

export function inventoryOf(shop: Shop): Inventory {
  const items = shop.products.flatMap((product) =>
    product.variants.map((variant): StockedItem => {
      const { labels = [], cents } = variant;
      const options = labels.map((label, index) => ({ name: product.options?.[index] ?? '', label }));
      return {
        ...variant,
        title: [product.title, ...labels].join(', '),
        options,
        price: priceIn(shop, cents),
        product,
      };
    }),
  );
  return new Map(items.map((item) => [item.id, item]));
}
