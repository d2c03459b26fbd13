import type { Check } from '../../../core/check/check.ts';
import { readAsWritten } from './inputs.ts';
import { REDIRECT_CHECKS } from './redirects.ts';

export const PERMALINK_CHECKS: readonly Check[] = [...REDIRECT_CHECKS, readAsWritten];
