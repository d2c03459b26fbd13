export { createCheckoutApp } from './app.ts';
export { PAGE_SIZE } from './catalog/search.ts';
export { inCurrency } from './conversion.ts';
export { EXTRAS, type Extra, VENDOR_SCHEMAS } from './extras.ts';
export type { Linking } from './identity.ts';
export { TEST_CARDS } from './payments.ts';
export type { Shop, ShopProduct, ShopService, ShopVariant } from './shop.ts';
export { TEA_SHOP } from './tea-shop.ts';
