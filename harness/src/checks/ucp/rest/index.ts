import type { Check } from '../../../core/check/check.ts';
import { ERROR_CHECKS } from './errors.ts';
import { HTTP_CHECKS } from './http.ts';
import { IDEMPOTENCY_CHECKS } from './idempotency.ts';
import { REQUEST_CHECKS } from './requests.ts';
import { modernTls, oldTlsRefused } from './tls.ts';

export const REST_CHECKS: readonly Check[] = [
  ...REQUEST_CHECKS,
  ...ERROR_CHECKS,
  ...HTTP_CHECKS,
  ...IDEMPOTENCY_CHECKS,
  modernTls,
  oldTlsRefused,
];
