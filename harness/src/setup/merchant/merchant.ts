import { quoted } from '../../core/check/check.ts';
import type { Config } from '../../core/config/format.ts';
import type { MerchantConfig } from '../../core/config/merchant.ts';
import { messageOf, UsageError } from '../../core/errors.ts';
import { shownPath } from '../../core/files/user-file.ts';
import { unknownWord } from '../../core/spelling.ts';
import { credential, keepSecret } from '../../report/secrets/secret.ts';
import {
  type Merchant,
  merchantWith,
  SAMPLE_MERCHANT,
  type ShopService,
  type Terms,
} from '../../testbed/merchant/goods.ts';
import { EXTRAS } from '../../testbed/merchant/vendor-site.ts';
import { currencyIn, minorUnitsOf, type Written } from './amount.ts';
import { feedEntries, listedEntries } from './feed.ts';
import { goodsIn } from './products.ts';

function goodsOf({ catalog, currency, shipping }: MerchantConfig): Terms {
  if (catalog === undefined)
    return { currency: currency ?? shipping?.map(({ price }) => currencyIn(price)).find(Boolean) };
  if (typeof catalog === 'string') return goodsIn(feedEntries(catalog), shownPath(catalog), currency);
  return goodsIn(listedEntries(catalog, 'merchant.catalog'), 'merchant.catalog', currency);
}

function shippingOf({ shipping }: MerchantConfig, currency: string): ShopService[] | undefined {
  return shipping?.map(({ id, title = id, description, price, freeFrom }) => {
    function read(written: Written): number {
      try {
        return minorUnitsOf(written, currency);
      } catch (error) {
        throw new UsageError(`merchant.shipping, option ${quoted(id)}: ${quoted(written)} ${messageOf(error)}`);
      }
    }
    return {
      id,
      title,
      description,
      price: read(price),
      freeFrom: freeFrom === undefined ? undefined : read(freeFrom),
    };
  });
}

function taxRatesOf({ tax }: MerchantConfig): Terms['taxRates'] {
  if (tax === undefined) return undefined;
  const percentages = Object.entries(typeof tax === 'number' ? { '*': tax } : tax);
  // The point is shifted in the text, because 8.1 * 100 is not 810.
  return Object.fromEntries(percentages.map(([country, percent]) => [country, Number(`${percent.toFixed(6)}e2`)]));
}

function extrasOf({ extras }: MerchantConfig): Merchant['extras'] {
  return extras?.map((name) => {
    const extra = EXTRAS.find((one) => one === name);
    if (extra) return extra;
    throw new UsageError(`merchant.extras: ${unknownWord('extra', name, [...EXTRAS])}`);
  });
}

/** Our shop as the config describes it, with its feed read. Undefined if the config leaves it as it is. */
export function merchantOf({ merchant, shop }: Pick<Config, 'merchant' | 'shop'>): Merchant | undefined {
  if (!merchant) return undefined;
  const apiKeys = merchant.apiKeys?.map((key) => key.trim());
  keepSecret((apiKeys ?? []).map((key) => credential(key)));
  const goods = goodsOf(merchant);
  const shipping = shippingOf(merchant, goods.currency ?? SAMPLE_MERCHANT.shop.currency);
  const terms = { ...goods, shipping, taxRates: taxRatesOf(merchant) };
  return { ...merchantWith(terms, apiKeys, shop.item), extras: extrasOf(merchant) };
}
