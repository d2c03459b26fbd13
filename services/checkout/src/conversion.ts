import { exponent } from '@seamline/protocols/money/currency';
import type { Shop, ShopService } from './shop.ts';

/** Units per US dollar, and the step in minor units to which prices are rounded. */
const RATES: ReadonlyMap<string, { rate: number; step: number }> = new Map([
  ['USD', { rate: 1, step: 1 }],
  ['EUR', { rate: 0.9, step: 5 }],
  ['GBP', { rate: 0.8, step: 5 }],
  ['HUF', { rate: 360, step: 500 }],
  ['JPY', { rate: 150, step: 10 }],
  ['KRW', { rate: 1400, step: 100 }],
  ['KWD', { rate: 0.31, step: 5 }],
  ['IQD', { rate: 1310, step: 250_000 }],
]);

export function hasRate(currency: string): boolean {
  return RATES.has(currency);
}

/** Minor units of one currency in those of another. A currency without a rate counts one to one with the dollar. */
export function converted(amount: number, from: string, to: string): number {
  if (from === to) return amount;
  const { rate, step } = RATES.get(to) ?? { rate: 1, step: 1 };
  const perDollar = (RATES.get(from)?.rate ?? 1) * 10 ** (exponent(from) ?? 2);
  return Math.round((amount * rate * 10 ** (exponent(to) ?? 2)) / perDollar / step) * step;
}

/** The same shop, with every amount in another currency. */
export function inCurrency(shop: Shop, currency: string): Shop {
  if (currency === shop.currency) return shop;
  const local = (amount: number): number => converted(amount, shop.currency, currency);
  const priced = <Priced extends { price: number }>(one: Priced): Priced => ({ ...one, price: local(one.price) });
  const service = (one: ShopService): ShopService => ({
    ...priced(one),
    freeFrom: one.freeFrom && local(one.freeFrom),
  });
  return {
    ...shop,
    currency,
    products: shop.products.map((product) => ({ ...product, variants: product.variants.map(priced) })),
    shipping: shop.shipping.map(service),
    pickup: shop.pickup.map(service),
    codes: shop.codes.map((code) => ({
      ...code,
      from: code.from && local(code.from),
      ...('amount' in code && { amount: local(code.amount) }),
    })),
  };
}
