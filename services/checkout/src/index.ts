export { createCheckoutApp } from './app.ts';
export type { Linking } from './identity.ts';
export { TEST_CARDS } from './payments.ts';
export { CURRENCIES } from './shop.ts';
export { TEA_SHOP } from './tea-shop.ts';
