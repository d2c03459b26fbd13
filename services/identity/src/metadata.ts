import type { JsonObject } from '@seamline/protocols/json';
import { JWT_BEARER } from '@seamline/protocols/oauth/names';
import { SCOPES } from '@seamline/protocols/oauth/scopes';

export const PATHS = {
  authorize: '/authorize',
  businessAuthorize: '/business/authorize',
  signIn: '/sign-in',
  consent: '/consent',
  token: '/token',
  revoke: '/revoke',
  introspect: '/introspect',
  keys: '/jwks.json',
  provider: '/provider',
};

const CLIENT_METHODS = ['none', 'client_secret_basic'];

/** RFC 8414, with what UCP adds [identity-linking > For Businesses]. */
export function ownMetadata(url: string, furtherGrant?: string): JsonObject {
  return {
    issuer: url,
    authorization_endpoint: url + PATHS.authorize,
    token_endpoint: url + PATHS.token,
    revocation_endpoint: url + PATHS.revoke,
    introspection_endpoint: url + PATHS.introspect,
    jwks_uri: url + PATHS.keys,
    scopes_supported: Object.keys(SCOPES),
    response_types_supported: ['code'],
    grant_types_supported: ['authorization_code', 'refresh_token', ...(furtherGrant ? [furtherGrant] : [])],
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: CLIENT_METHODS,
    revocation_endpoint_auth_methods_supported: CLIENT_METHODS,
    authorization_response_iss_parameter_supported: true,
  };
}

/**
 * UCP looks for the issuer at the business's own domain, and an issuer must equal the place where it was found. So the
 * server has that name too, and the authorization endpoint that a client uses says under which name it is answered.
 */
export function businessMetadata(url: string, businessUrl: string, withProvider?: boolean): JsonObject {
  return {
    ...ownMetadata(url, withProvider ? JWT_BEARER : undefined),
    issuer: businessUrl,
    authorization_endpoint: url + PATHS.businessAuthorize,
  };
}

/** The provider as a business's `config.providers` lists it. */
export function providersAt(url: string): JsonObject {
  return { 'example.seamline.login': [{ type: 'oauth2', auth_url: url + PATHS.provider, required_claims: ['email'] }] };
}
