import type { Protocol } from '../../core/check/catalogue.ts';
import type { Check } from '../../core/check/check.ts';
import { MERCHANT_FAULTS } from '../faults/merchant.ts';
import { aimedNetworkFault, NETWORK_FAULTS } from '../faults/network.ts';
import { addresses } from '../readings/addresses.ts';
import { linksIn } from '../readings/deal/links.ts';
import { discountPreserved, pricePreserved, taxAddedOnce, totalPreserved } from './amounts-preserved.ts';
import { requestAnswered } from './answered.ts';
import { approvedAmountKept, orderApproved } from './approval.ts';
import { ASSISTANT_CHECKS } from './assistant/index.ts';
import { shownAvailabilityHolds, shownPriceCharged } from './audit.ts';
import { buyerReachesBusiness, contextNoIdentity } from './buyer-at-agent.ts';
import { buyerPreserved } from './buyer-preserved.ts';
import { buyersKeptApart, orderOwned } from './buyer-records.ts';
import { limitsKept, raisedPriceNotPaid } from './buyers-terms.ts';
import { cardMatchesProfile } from './card-matches-profile.ts';
import { checkoutReturned, membersRelayed } from './checkout-relayed.ts';
import { currencyPreserved } from './currency-preserved.ts';
import { declaredEndpointUsed } from './endpoint-used.ts';
import { availabilityPreserved, itemsPreserved } from './items-preserved.ts';
import { oneOrderPerApproval } from './one-order.ts';
import { retryAfterHonoured, retryKeepsKey } from './retries.ts';
import { shippingWaivedOnce } from './shipping-discount.ts';
import {
  addressPreserved,
  codesPreserved,
  consentPreserved,
  idsPreserved,
  instrumentPreserved,
  optionPreserved,
  outcomePreserved,
} from './terms-preserved.ts';
import { checkoutCrossesTransports, transportsAgree } from './transports-agree.ts';
import { wordsMatchAmounts, wordsMatchOutcome } from './words-match.ts';

const CHECKS: readonly Check[] = [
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
  codesPreserved,
  discountPreserved,
  taxAddedOnce,
  availabilityPreserved,
  addressPreserved,
  optionPreserved,
  instrumentPreserved,
  consentPreserved,
  outcomePreserved,
  idsPreserved,
  wordsMatchAmounts,
  wordsMatchOutcome,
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
  shownPriceCharged,
  shownAvailabilityHolds,
];

/** What lies between the protocols. */
export const HANDOFF: Protocol = {
  id: 'handoff',
  title: 'Handoffs',
  reader: { links: linksIn, isMisdirected: (trace, exchange) => Boolean(addresses(trace).get(exchange)?.missed) },
  checks: [...ASSISTANT_CHECKS, ...CHECKS],
  faults: [...NETWORK_FAULTS, ...MERCHANT_FAULTS],
  faultFor: (id) => (id.includes(':') ? aimedNetworkFault(id) : undefined),
};
