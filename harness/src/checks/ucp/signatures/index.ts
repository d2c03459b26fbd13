import type { Check } from '../../../core/check/check.ts';
import { completionAuthenticated, completionSigned, oldKeyKept } from './practice.ts';
import {
  digestMatches,
  signatureCoverage,
  signatureNamesNoAlgorithm,
  signatureVerifies,
  signingKeyPublished,
} from './signer.ts';
import { badSignatureRefused, goodSignatureAccepted, signatureErrorCodes } from './verifier.ts';
import { botAuthComplete } from './web-bot-auth.ts';
import { orderAnnounced, webhookComplete, webhookRetried } from './webhook-delivery.ts';
import { badWebhookRefused, webhookNotReplayed, webhookSigned, webhookSigner } from './webhook-trust.ts';

export const SIGNATURE_CHECKS: readonly Check[] = [
  signingKeyPublished,
  digestMatches,
  signatureVerifies,
  signatureCoverage,
  signatureNamesNoAlgorithm,
  botAuthComplete,
  badSignatureRefused,
  signatureErrorCodes,
  goodSignatureAccepted,
  completionAuthenticated,
  completionSigned,
  oldKeyKept,
  webhookSigned,
  webhookSigner,
  badWebhookRefused,
  webhookNotReplayed,
  webhookComplete,
  orderAnnounced,
  webhookRetried,
];
