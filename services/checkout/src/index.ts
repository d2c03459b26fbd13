export { createCheckoutApp } from './app.ts';
export { EXTRAS, type Extra, POINTS_SCHEMA, POINTS_SCHEMA_URL } from './extras.ts';
export type { Linking } from './identity.ts';
export { TEST_CARDS } from './payments.ts';
export { CURRENCIES } from './shop.ts';
export { TEA_SHOP } from './tea-shop.ts';
