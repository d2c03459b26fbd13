import type { Check } from '../../../core/check/check.ts';
import { AMOUNT_CHECKS } from './amounts.ts';
import { claimNamesNoBuyer } from './anonymous-claims.ts';
import { CONSENT_CHECKS } from './consent.ts';
import { CONTINUE_URL_CHECKS } from './continue-url.ts';
import { ELIGIBILITY_CHECKS } from './eligibility.ts';
import { IN_PROGRESS_CHECKS } from './in-progress.ts';
import { INSTRUMENT_CHECKS } from './instruments.ts';
import { measuresConsistent } from './measures.ts';
import { MESSAGE_CHECKS } from './messages.ts';
import { OPERATION_CHECKS } from './operations.ts';
import { readyLacksNothing } from './readiness.ts';
import { STATUS_CHECKS } from './status.ts';
import { UNIT_CHECKS } from './units.ts';

export const CHECKOUT_CHECKS: readonly Check[] = [
  ...STATUS_CHECKS,
  ...ELIGIBILITY_CHECKS,
  claimNamesNoBuyer,
  ...MESSAGE_CHECKS,
  ...CONTINUE_URL_CHECKS,
  ...OPERATION_CHECKS,
  ...UNIT_CHECKS,
  ...AMOUNT_CHECKS,
  ...INSTRUMENT_CHECKS,
  readyLacksNothing,
  ...IN_PROGRESS_CHECKS,
  ...CONSENT_CHECKS,
  measuresConsistent,
];
