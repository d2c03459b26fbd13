import type { Check } from '../../core/check/check.ts';
import { CART_CHECKS } from './cart/index.ts';
import { CATALOG_CHECKS } from './catalog/index.ts';
import { CHECKOUT_CHECKS } from './checkout/index.ts';
import { DISCOUNT_CHECKS } from './discount/index.ts';
import { FULFILLMENT_CHECKS } from './fulfillment/index.ts';
import { CALLER_CHECKS } from './generated/callers.ts';
import { CONSISTENCY_CHECKS } from './generated/consistency.ts';
import { INPUT_CHECKS } from './generated/inputs.ts';
import { STATE_CHECKS } from './generated/state.ts';
import { TERM_CHECKS } from './generated/terms.ts';
import { TRUTH_CHECKS } from './generated/truths.ts';
import { LOCATION_CHECKS } from './location/index.ts';
import { LOYALTY_CHECKS } from './loyalty/memberships.ts';
import { ORDER_CHECKS } from './order/index.ts';
import { OVERVIEW_CHECKS } from './overview/index.ts';
import { PAYMENT_CHECKS } from './payment/index.ts';
import { PERMALINK_CHECKS } from './permalink/index.ts';
import { operationsServed } from './rest/errors.ts';
import { REST_CHECKS } from './rest/index.ts';

/** The rules on how a business behaves, by the spec's pages. A malformed message or a changed amount explains more than they do. */
export const BUSINESS_CHECKS: readonly Check[] = [
  ...INPUT_CHECKS,
  ...REST_CHECKS,
  ...CONSISTENCY_CHECKS,
  ...TERM_CHECKS,
  ...CHECKOUT_CHECKS,
  ...STATE_CHECKS,
  ...CALLER_CHECKS,
  ...TRUTH_CHECKS,
  ...OVERVIEW_CHECKS,
  ...CART_CHECKS,
  ...CATALOG_CHECKS,
  ...FULFILLMENT_CHECKS,
  ...DISCOUNT_CHECKS,
  ...ORDER_CHECKS,
  ...PAYMENT_CHECKS,
  ...LOYALTY_CHECKS,
  ...LOCATION_CHECKS,
  ...PERMALINK_CHECKS,
  // Any rule above says more about a refusal than that it was one.
  operationsServed,
];
