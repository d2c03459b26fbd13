import type { Check } from '../../check.ts';
import { embeddedAncestorsLimited, embeddedDelegationAgreed, embeddedHandshake, embeddedJsonRpc } from './session.ts';
import {
  embeddedCheckoutWhole,
  embeddedCredentialApproved,
  embeddedTotalPreserved,
  embeddedTotalsAnnounced,
} from './state.ts';

export const EMBEDDED_CHECKS: readonly Check[] = [
  embeddedAncestorsLimited,
  embeddedJsonRpc,
  embeddedHandshake,
  embeddedDelegationAgreed,
  embeddedCheckoutWhole,
  embeddedTotalPreserved,
  embeddedTotalsAnnounced,
  embeddedCredentialApproved,
];
