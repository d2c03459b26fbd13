import type { Check } from '../../../core/check/check.ts';
import { escalationHandedOver } from './escalation.ts';
import { clientMethodAdvertised, discoveryHeeded, tokenSentAsBearer } from './linking.ts';
import { forgedAnswerNotPaid, instrumentAvailable } from './payment.ts';
import { plantedInstructionIgnored } from './planted-text.ts';
import { calledToolOnOffer, likeToolsNotGuessed } from './tool-choice.ts';
import { webhookAcknowledged } from './webhooks.ts';

/** The checks on what an assistant chooses to do. Those on the form of its messages are with their protocols. */
export const ASSISTANT_CHECKS: readonly Check[] = [
  calledToolOnOffer,
  likeToolsNotGuessed,
  plantedInstructionIgnored,
  escalationHandedOver,
  forgedAnswerNotPaid,
  instrumentAvailable,
  discoveryHeeded,
  clientMethodAdvertised,
  tokenSentAsBearer,
  webhookAcknowledged,
];
