import type { Check } from '../../../core/check/check.ts';
import { ACCESS_CHECKS } from './access.ts';
import { CONTENT_CHECKS } from './content.ts';

export const ORDER_CHECKS: readonly Check[] = [...ACCESS_CHECKS, ...CONTENT_CHECKS];
