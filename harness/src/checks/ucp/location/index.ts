import type { Check } from '../../../core/check/check.ts';
import { hoursValid } from './hours.ts';
import { REQUEST_CHECKS } from './requests.ts';
import { RESULT_CHECKS } from './results.ts';

export const LOCATION_CHECKS: readonly Check[] = [...REQUEST_CHECKS, hoursValid, ...RESULT_CHECKS];
