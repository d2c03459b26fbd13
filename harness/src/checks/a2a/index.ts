import type { Check } from '../check.ts';
import { cardSignature, cardSigned, failedCardUnused } from './card-signature.ts';
import { cardSchema, requestSchema, responseSchema } from './schemas.ts';

export const A2A_CHECKS: readonly Check[] = [
  cardSignature,
  cardSigned,
  failedCardUnused,
  cardSchema,
  requestSchema,
  responseSchema,
];
