import type { Check } from '../../../core/check/check.ts';
import { authorizationResponse, redirectExact } from './authorization-endpoint.ts';
import { badRequestRefused, buyerConsents } from './bad-requests.ts';
import { identityChallenge } from './challenge.ts';
import { requestProtected, responseChecked, scopesMinimal } from './client.ts';
import { grantBounded, revokedByOwner } from './grant-bounds.ts';
import { grantHonoured } from './grants.ts';
import { introspectionProtected } from './introspection.ts';
import { serverMetadata } from './metadata.ts';
import { onlyMissingScopesAsked } from './more-scopes.ts';
import { clientAuthenticated, codeBound, codeExchanged, revocationHolds } from './token-endpoint.ts';
import { scopesEnforced, tokenFits, tokenValidated } from './tokens.ts';

export const IDENTITY_CHECKS: readonly Check[] = [
  serverMetadata,
  requestProtected,
  scopesMinimal,
  onlyMissingScopesAsked,
  redirectExact,
  badRequestRefused,
  introspectionProtected,
  buyerConsents,
  authorizationResponse,
  responseChecked,
  codeBound,
  codeExchanged,
  clientAuthenticated,
  grantBounded,
  revocationHolds,
  revokedByOwner,
  tokenFits,
  tokenValidated,
  scopesEnforced,
  identityChallenge,
  grantHonoured,
];
