export const SERVER_METADATA_PATH = '/.well-known/oauth-authorization-server';
export const OPENID_METADATA_PATH = '/.well-known/openid-configuration';
export const RESOURCE_METADATA_PATH = '/.well-known/oauth-protected-resource';
/** Where our clients are sent back to, at their own origin. */
export const CALLBACK_PATH = '/callback';
export const FORM_TYPE = 'application/x-www-form-urlencoded';

/** The grants and token types of identity chaining [RFC 7523, RFC 8693]. */
export const JWT_BEARER = 'urn:ietf:params:oauth:grant-type:jwt-bearer';
export const TOKEN_EXCHANGE = 'urn:ietf:params:oauth:grant-type:token-exchange';
export const JWT_TYPE = 'urn:ietf:params:oauth:token-type:jwt';
export const ACCESS_TOKEN_TYPE = 'urn:ietf:params:oauth:token-type:access_token';
