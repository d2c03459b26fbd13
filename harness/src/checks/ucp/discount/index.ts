import type { Check } from '../../../core/check/check.ts';
import { DISCOUNT_AMOUNT_CHECKS } from './amounts.ts';
import { CODE_CHECKS } from './codes.ts';

export const DISCOUNT_CHECKS: readonly Check[] = [...DISCOUNT_AMOUNT_CHECKS, ...CODE_CHECKS];
