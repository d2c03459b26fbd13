import type { Check } from '../../../core/check/check.ts';
import { CONVERSION_CHECKS } from './conversion.ts';
import { CART_OPERATION_CHECKS } from './operations.ts';

export const CART_CHECKS: readonly Check[] = [...CONVERSION_CHECKS, ...CART_OPERATION_CHECKS];
