import type { Check } from '../../../core/check/check.ts';
import { CHARGE_CHECKS } from './charges.ts';
import { DESTINATION_CHECKS } from './destinations.ts';
import { OPTION_CHECKS } from './options.ts';

export const FULFILLMENT_CHECKS: readonly Check[] = [...OPTION_CHECKS, ...CHARGE_CHECKS, ...DESTINATION_CHECKS];
