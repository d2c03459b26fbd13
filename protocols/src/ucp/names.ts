export const UCP_VERSION = '2026-04-08';
export const PROFILE_PATH = '/.well-known/ucp';
export const SHOPPING_SERVICE = 'dev.ucp.shopping';

export const CAPABILITY = {
  checkout: 'dev.ucp.shopping.checkout',
  cart: 'dev.ucp.shopping.cart',
  order: 'dev.ucp.shopping.order',
  search: 'dev.ucp.shopping.catalog.search',
  lookup: 'dev.ucp.shopping.catalog.lookup',
  fulfillment: 'dev.ucp.shopping.fulfillment',
  discount: 'dev.ucp.shopping.discount',
  consent: 'dev.ucp.shopping.buyer_consent',
  ap2: 'dev.ucp.shopping.ap2_mandate',
} as const;

export type CapabilityName = (typeof CAPABILITY)[keyof typeof CAPABILITY];

/** Where each extension puts its data in a checkout or cart. */
export const EXTENSION_MEMBERS: ReadonlyMap<string, readonly string[]> = new Map([
  [CAPABILITY.fulfillment, ['fulfillment']],
  [CAPABILITY.discount, ['discounts']],
  [CAPABILITY.consent, ['buyer', 'consent']],
  [CAPABILITY.ap2, ['ap2']],
]);

/** The capabilities that came with 2026-08-25. Loyalty and permalinks were later added to 2026-04-08 too. */
export const NEW_CAPABILITY = {
  permalink: 'dev.ucp.shopping.permalink',
  loyalty: 'dev.ucp.common.loyalty',
  locationSearch: 'dev.ucp.common.location.search',
  locationLookup: 'dev.ucp.common.location.lookup',
  authentication: 'dev.ucp.common.payment.authentication',
  split: 'dev.ucp.common.payment.split_payments',
  terms: 'dev.ucp.common.payment.terms',
} as const;

/** The Actions of payment authentication. */
export const BANK_ACTION = {
  collection: 'dev.ucp.common.payment.device_data_collection',
  challenge: 'dev.ucp.common.payment.three_ds_challenge',
} as const;

/**
 * Our convention, since UCP has no conditional completion. A read and a completion that have the same value in this header
 * belong together, and the business answers with this code if the checkout has changed between them.
 */
export const APPROVED = { header: 'seamline-approval', changed: 'checkout_changed' } as const;
