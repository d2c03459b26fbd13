export const SERVER_METADATA_PATH = '/.well-known/oauth-authorization-server';
export const OPENID_METADATA_PATH = '/.well-known/openid-configuration';
export const RESOURCE_METADATA_PATH = '/.well-known/oauth-protected-resource';
/** Where our clients are sent back to, at their own origin. */
export const CALLBACK_PATH = '/callback';
export const FORM_TYPE = 'application/x-www-form-urlencoded';
