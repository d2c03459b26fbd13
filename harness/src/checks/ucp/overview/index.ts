import type { Check } from '../../../core/check/check.ts';
import { ACTION_CHECKS } from './actions.ts';
import { ANSWER_CHECKS } from './answers.ts';
import { ENTRY_CHECKS } from './entries.ts';
import { HOSTING_CHECKS } from './hosting.ts';
import { NAMESPACE_CHECKS } from './namespaces.ts';
import { HANDLER_CHECKS } from './payment-handlers.ts';
import { POLICY_CHECKS } from './policies.ts';
import { PROTOCOL_MEMBER_CHECKS } from './protocol-member.ts';
import { CONSTRAINT_CHECKS } from './request-constraints.ts';
import { SCOPE_CHECKS } from './scopes.ts';

export const OVERVIEW_CHECKS: readonly Check[] = [
  ...HOSTING_CHECKS,
  ...NAMESPACE_CHECKS,
  ...ANSWER_CHECKS,
  ...HANDLER_CHECKS,
  ...SCOPE_CHECKS,
  ...ENTRY_CHECKS,
  ...PROTOCOL_MEMBER_CHECKS,
  ...ACTION_CHECKS,
  ...CONSTRAINT_CHECKS,
  ...POLICY_CHECKS,
];
