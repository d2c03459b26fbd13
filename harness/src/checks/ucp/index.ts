import type { Protocol } from '../../core/check/catalogue.ts';
import type { Check } from '../../core/check/check.ts';
import { statementsOver } from '../readings/ucp/statements.ts';
import { askedMembersExist } from './asked-members.ts';
import { businessAttempts } from './attempts.ts';
import { BUSINESS_CHECKS } from './business.ts';
import { credentialsWithheld } from './credentials-withheld.ts';
import { EMBEDDED_CHECKS } from './embedded/index.ts';
import { IDENTITY_CHECKS } from './identity/index.ts';
import { integersStayIntegers } from './integers.ts';
import { completionHasOrder, escalationExplained } from './lifecycle.ts';
import { badMandateRefused, mandateErrorNamed, mandatesValid } from './mandates.ts';
import { matchingEntryUsed } from './matching-entry.ts';
import { MCP_CHECKS } from './mcp/index.ts';
import { memberNames, requestMembers } from './members.ts';
import { checkoutAuthorized, unauthorizedNotPaid } from './merchant-authorization.ts';
import { capabilitiesNegotiated, extensionsNegotiated, platformNamed, versionNegotiated } from './negotiation.ts';
import { DISCOVERY_CHECKS } from './overview/discovery.ts';
import { ucpRecogniser } from './recognise.ts';
import { releaseShape } from './release-shape.ts';
import { noRawCard, optionSelectedOnce } from './request-rules.ts';
import { profileSchema, requestSchema, responseSchema } from './schemas.ts';
import { SIGNATURE_CHECKS } from './signatures/index.ts';
import { badTotalsNotPaid, totalsAddUp } from './totals.ts';
import { vendorSchemaMet, vendorSchemaUsable } from './vendor-extensions.ts';
import { vendorRequirementsMet, vendorRequiresParents } from './vendor-requirements.ts';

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
  integersStayIntegers,
  platformNamed,
  ...DISCOVERY_CHECKS,
  versionNegotiated,
  capabilitiesNegotiated,
  extensionsNegotiated,
  ...IDENTITY_CHECKS,
  noRawCard,
  credentialsWithheld,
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
