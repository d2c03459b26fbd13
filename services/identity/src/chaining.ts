import { stringAt } from '@seamline/protocols/json';
import { JWT_BEARER, JWT_TYPE, TOKEN_EXCHANGE } from '@seamline/protocols/oauth/names';
import { SCOPES, scopeList } from '@seamline/protocols/oauth/scopes';
import type { Parameters } from '@seamline/protocols/oauth/wire';
import { records } from '@seamline/protocols/records';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import { jwtVerify, SignJWT } from 'jose';
import { OAuthError } from './errors.ts';
import { type Grants, unguessable } from './grants.ts';
import type { IdentityOptions } from './options.ts';

/** A grant type that a server takes beside the code and the refresh token. */
export interface FurtherGrant {
  type: string;
  exchange(grants: Grants, clientId: string, form: Parameters): Promise<object>;
}

export interface Provider {
  issuer: string;
  key: SigningKey;
}

const GRANT_S = 60;

/** The provider's half of [identity-linking > Accelerated IdP Flow]: its own access token buys a grant for the business. */
export function tokenExchange({ businessUrl, clock }: IdentityOptions, { issuer, key }: Provider): FurtherGrant {
  return {
    type: TOKEN_EXCHANGE,
    async exchange(grants, clientId, { subject_token = '', resource, audience }) {
      const held = grants.introspect(new URL(issuer).origin, subject_token);
      if (stringAt(held, 'client_id') !== clientId)
        throw new OAuthError('invalid_request', 'subject_token is no access token that this client holds.');
      if ([resource ?? audience, audience ?? resource].some((target) => target !== businessUrl))
        throw new OAuthError('invalid_target', `Name ${businessUrl} in resource or audience.`);
      const iat = Math.floor(clock() / 1000);
      const buyer = { sub: stringAt(held, 'sub'), email: stringAt(held, 'email'), email_verified: true };
      const claims = { iss: issuer, aud: businessUrl, ...buyer, iat, exp: iat + GRANT_S, jti: unguessable() };
      const access_token = await new SignJWT(claims)
        .setProtectedHeader({ alg: key.alg, kid: key.kid })
        .sign(key.privateKey);
      return { access_token, issued_token_type: JWT_TYPE, token_type: 'N_A', expires_in: GRANT_S };
    },
  };
}

/** The business's half [identity-linking > Business Token Issuance]. It gives no refresh token. */
export function jwtBearer({ businessUrl, clock }: IdentityOptions, { issuer, key }: Provider): FurtherGrant {
  const used = records<true>();
  return {
    type: JWT_BEARER,
    async exchange(grants, clientId, { assertion = '', scope }) {
      const rules = {
        issuer,
        audience: businessUrl,
        requiredClaims: ['sub', 'exp', 'jti', 'email'],
        currentDate: new Date(clock()),
      };
      const { payload } = await jwtVerify(assertion, key.jwk, rules).catch((error: Error) => {
        throw new OAuthError('invalid_grant', `The assertion is not a valid grant: ${error.message}.`);
      });
      const { jti = '', sub } = payload;
      if (used.get(jti)) throw new OAuthError('invalid_grant', 'This grant was used before.');
      used.set(jti, true);
      const scopes = scopeList(scope).filter((one) => Object.hasOwn(SCOPES, one));
      if (scope && scopes.length === 0) throw new OAuthError('invalid_scope', 'None of these scopes is offered.');
      // The same email at another provider is not the same buyer, so the account is that of issuer and subject.
      const account = { id: `${issuer}#${sub}`, email: String(payload.email) };
      return grants.issue({ issuer: businessUrl, clientId, scopes, account }, scopes);
    },
  };
}
