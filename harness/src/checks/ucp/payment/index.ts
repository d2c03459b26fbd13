import type { Check } from '../../../core/check/check.ts';
import { orderKeepsTerm } from './accepted-term.ts';
import { AUTHENTICATION_CHECKS } from './authentication.ts';
import { SPLIT_CHECKS } from './split.ts';
import { TERM_CHECKS } from './terms.ts';
import { TOKENIZATION_CHECKS } from './tokenization.ts';

export const PAYMENT_CHECKS: readonly Check[] = [
  ...AUTHENTICATION_CHECKS,
  ...TERM_CHECKS,
  orderKeepsTerm,
  ...SPLIT_CHECKS,
  ...TOKENIZATION_CHECKS,
];
