import type { Check } from '../check.ts';
import { pricePreserved, totalPreserved } from './amounts-preserved.ts';
import { requestAnswered } from './answered.ts';
import { approvedAmountKept, orderApproved } from './approval.ts';
import { buyerReachesBusiness, contextNoIdentity } from './buyer-at-agent.ts';
import { buyerPreserved } from './buyer-preserved.ts';
import { buyersKeptApart, orderOwned } from './buyer-records.ts';
import { limitsKept, raisedPriceNotPaid } from './buyers-terms.ts';
import { cardMatchesProfile } from './card-matches-profile.ts';
import { checkoutReturned, membersRelayed } from './checkout-relayed.ts';
import { currencyPreserved } from './currency-preserved.ts';
import { declaredEndpointUsed } from './endpoint-used.ts';
import { itemsPreserved } from './items-preserved.ts';
import { oneOrderPerApproval } from './one-order.ts';
import { retryAfterHonoured, retryKeepsKey } from './retries.ts';
import { shippingWaivedOnce } from './shipping-discount.ts';
import { checkoutCrossesTransports, transportsAgree } from './transports-agree.ts';

export const HANDOFF_CHECKS: readonly Check[] = [
  declaredEndpointUsed,
  requestAnswered,
  cardMatchesProfile,
  buyerReachesBusiness,
  contextNoIdentity,
  buyersKeptApart,
  buyerPreserved,
  orderOwned,
  checkoutReturned,
  itemsPreserved,
  currencyPreserved,
  totalPreserved,
  pricePreserved,
  membersRelayed,
  transportsAgree,
  checkoutCrossesTransports,
  retryKeepsKey,
  retryAfterHonoured,
  oneOrderPerApproval,
  limitsKept,
  raisedPriceNotPaid,
  orderApproved,
  approvedAmountKept,
  shippingWaivedOnce,
];
