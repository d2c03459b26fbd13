import type { Check } from '../../../core/check/check.ts';
import { oauthRefusesOldTls } from '../rest/tls.ts';
import { authorizationResponse, redirectExact } from './authorization-endpoint.ts';
import { badRequestRefused, buyerConsents } from './bad-requests.ts';
import { identityChallenge } from './challenge.ts';
import { requestProtected, responseChecked, scopesMinimal } from './client.ts';
import { revocationServed, verifierMatches } from './client-credentials.ts';
import { grantBounded, revokedByOwner } from './grant-bounds.ts';
import { grantHonoured } from './grants.ts';
import { introspectionProtected } from './introspection.ts';
import { grantValidated, grantWellFormed } from './jwt-grants.ts';
import { serverMetadata } from './metadata.ts';
import { onlyMissingScopesAsked } from './more-scopes.ts';
import { chainedProperly, providersUsable, resourceMetadataPublished } from './providers.ts';
import { storedDataNeedsBuyer } from './stored-data.ts';
import { clientAuthenticated, codeBound, codeExchanged, revocationHolds } from './token-endpoint.ts';
import { scopesEnforced, tokenFits, tokenValidated } from './tokens.ts';

export const IDENTITY_CHECKS: readonly Check[] = [
  resourceMetadataPublished,
  serverMetadata,
  oauthRefusesOldTls,
  providersUsable,
  chainedProperly,
  grantWellFormed,
  grantValidated,
  requestProtected,
  scopesMinimal,
  onlyMissingScopesAsked,
  redirectExact,
  badRequestRefused,
  introspectionProtected,
  buyerConsents,
  authorizationResponse,
  responseChecked,
  verifierMatches,
  codeBound,
  codeExchanged,
  clientAuthenticated,
  grantBounded,
  revocationServed,
  revocationHolds,
  revokedByOwner,
  tokenFits,
  tokenValidated,
  scopesEnforced,
  identityChallenge,
  grantHonoured,
  storedDataNeedsBuyer,
];
