import type { Check } from '../check.ts';
import { cardSignature, cardSignatureTyped, cardSigned, failedCardUnused } from './card-signature.ts';
import { cardSchema, requestSchema, responseSchema } from './schemas.ts';

export const A2A_CHECKS: readonly Check[] = [
  cardSignature,
  cardSigned,
  cardSignatureTyped,
  failedCardUnused,
  cardSchema,
  requestSchema,
  responseSchema,
];
