import type { Protocol } from '../../core/check/catalogue.ts';
import type { Check } from '../../core/check/check.ts';
import { statementsOver } from '../readings/ucp/statements.ts';
import { badMandateRefused, mandateErrorNamed, mandatesValid } from './ap2/mandates.ts';
import { checkoutAuthorized, unauthorizedNotPaid } from './ap2/merchant-authorization.ts';
import { businessAttempts } from './attempts.ts';
import { BUSINESS_CHECKS } from './business.ts';
import { credentialsWithheld } from './checkout/credentials-withheld.ts';
import { completionHasOrder, escalationExplained } from './checkout/lifecycle.ts';
import { badTotalsNotPaid, totalsAddUp } from './checkout/totals.ts';
import { EMBEDDED_CHECKS } from './embedded/index.ts';
import { IDENTITY_CHECKS } from './identity/index.ts';
import { MCP_CHECKS } from './mcp/index.ts';
import { DISCOVERY_CHECKS } from './overview/discovery.ts';
import { matchingEntryUsed } from './overview/matching-entry.ts';
import {
  capabilitiesNegotiated,
  extensionsNegotiated,
  platformNamed,
  versionNegotiated,
} from './overview/negotiation.ts';
import { arithmeticExact, unitNamed } from './overview/quantities.ts';
import { ucpRecogniser } from './recognise.ts';
import { integersStayIntegers } from './shape/integers.ts';
import { memberNames, requestMembers } from './shape/members.ts';
import { releaseShape } from './shape/release-shape.ts';
import { linesNamedOnce, noRawCard, optionSelectedOnce, searchHasInput } from './shape/request-rules.ts';
import { profileSchema, requestSchema, responseSchema } from './shape/schemas.ts';
import { SIGNATURE_CHECKS } from './signatures/index.ts';
import { askedMembersExist } from './vendor/asked-members.ts';
import { vendorSchemaMet, vendorSchemaUsable } from './vendor/extensions.ts';
import { vendorRequirementsMet, vendorRequiresParents } from './vendor/requirements.ts';

const CHECKS: readonly Check[] = [
  releaseShape,
  profileSchema,
  ...MCP_CHECKS,
  ...SIGNATURE_CHECKS,
  unauthorizedNotPaid,
  mandatesValid,
  requestSchema,
  responseSchema,
  vendorSchemaUsable,
  vendorRequiresParents,
  vendorRequirementsMet,
  vendorSchemaMet,
  memberNames,
  askedMembersExist,
  matchingEntryUsed,
  requestMembers,
  optionSelectedOnce,
  searchHasInput,
  linesNamedOnce,
  integersStayIntegers,
  platformNamed,
  ...DISCOVERY_CHECKS,
  versionNegotiated,
  capabilitiesNegotiated,
  extensionsNegotiated,
  ...IDENTITY_CHECKS,
  noRawCard,
  credentialsWithheld,
  arithmeticExact,
  unitNamed,
  totalsAddUp,
  badTotalsNotPaid,
  checkoutAuthorized,
  badMandateRefused,
  mandateErrorNamed,
  escalationExplained,
  completionHasOrder,
  ...EMBEDDED_CHECKS,
];

export const UCP: Protocol = {
  id: 'ucp',
  title: 'UCP',
  recogniser: ucpRecogniser,
  reader: { statements: statementsOver('rest', 'mcp') },
  attempts: businessAttempts,
  checks: [...CHECKS, ...BUSINESS_CHECKS.map((check) => ({ ...check, secondary: true }))],
};
