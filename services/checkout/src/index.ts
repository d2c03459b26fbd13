export { createCheckoutApp } from './app.ts';
export { TEST_CARDS } from './payments.ts';
export { CURRENCIES } from './shop.ts';
export { TEA_SHOP } from './tea-shop.ts';
