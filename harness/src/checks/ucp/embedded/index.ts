import type { Check } from '../../../core/check/check.ts';
import { embeddedAnswerFits } from './answers.ts';
import { embeddedChoiceApplied } from './choices.ts';
import { embeddedDelegationAgreed, embeddedPaymentDelegated } from './delegation.ts';
import {
  embeddedCredentialApproved,
  embeddedFailureIsResult,
  embeddedLinkSecure,
  embeddedRequestAnswered,
} from './host.ts';
import { embeddedAncestorsLimited, embeddedDelegationsListed, embeddedVersionNamed } from './loading.ts';
import { embeddedAuthEscalated, embeddedHandshake, embeddedJsonRpc, embeddedSilentAfterRefusal } from './session.ts';
import { embeddedCheckoutWhole, embeddedTotalPreserved, embeddedTotalsAnnounced } from './state.ts';

export const EMBEDDED_CHECKS: readonly Check[] = [
  embeddedDelegationsListed,
  embeddedVersionNamed,
  embeddedAncestorsLimited,
  embeddedJsonRpc,
  embeddedSilentAfterRefusal,
  embeddedHandshake,
  embeddedAuthEscalated,
  embeddedDelegationAgreed,
  embeddedCheckoutWhole,
  embeddedTotalPreserved,
  embeddedTotalsAnnounced,
  embeddedPaymentDelegated,
  embeddedChoiceApplied,
  embeddedRequestAnswered,
  embeddedFailureIsResult,
  embeddedLinkSecure,
  embeddedCredentialApproved,
  embeddedAnswerFits,
];
