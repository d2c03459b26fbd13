import type { Check } from '../../../core/check/check.ts';
import { ANSWER_CHECKS } from './answers.ts';
import { HOSTING_CHECKS } from './hosting.ts';
import { NAMESPACE_CHECKS } from './namespaces.ts';
import { HANDLER_CHECKS } from './payment-handlers.ts';
import { SCOPE_CHECKS } from './scopes.ts';

export const OVERVIEW_CHECKS: readonly Check[] = [
  ...HOSTING_CHECKS,
  ...NAMESPACE_CHECKS,
  ...ANSWER_CHECKS,
  ...HANDLER_CHECKS,
  ...SCOPE_CHECKS,
];
