import { JWT_BEARER, JWT_TYPE, TOKEN_EXCHANGE } from '@seamline/protocols/oauth/names';
import { challengeOf } from '@seamline/protocols/oauth/wire';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { SignJWT } from 'jose';
import { expect, test } from 'vitest';
import { BEGINNING, entry, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const [LOGIN, BACK] = ['https://login.example', 'http://127.0.0.1:5000/back'];
const [READ, MANAGE] = ['dev.ucp.shopping.order:read', 'dev.ucp.shopping.checkout:manage'];
const [key, otherKey] = [generateSigningKey(), generateSigningKey()];

const config = { scopes: { [READ]: {} }, providers: { 'example.login': [{ type: 'oauth2', auth_url: LOGIN }] } };
const capabilities = {
  'dev.ucp.common.identity_linking': [{ version, config }],
  'dev.ucp.shopping.order': [{ version }],
};
const profile = entry('GET /.well-known/ucp', undefined, { ucp: { version, capabilities } });

function metadata(issuer = SHOP, more = {}, status = 200) {
  const places = {
    authorization_endpoint: `${issuer}/authorize`,
    token_endpoint: `${issuer}/token`,
    jwks_uri: `${issuer}/keys`,
  };
  return entry(
    `GET ${issuer}/.well-known/oauth-authorization-server`,
    undefined,
    { issuer, ...places, ...more },
    { status },
  );
}

const keys = (issuer) => entry(`GET ${issuer}/keys`, undefined, { keys: [key.jwk] });
const post = (issuer, form, answer, status = 200) =>
  entry(`POST ${issuer}/token`, new URLSearchParams(form), answer, { status });

function jwt(claims, signer = key) {
  const usual = { iss: SHOP, aud: SHOP, sub: 'ann', scope: READ, jti: '1', exp: BEGINNING + 60 };
  return new SignJWT({ ...usual, ...claims })
    .setProtectedHeader({ alg: 'ES256', kid: key.kid })
    .sign(signer.privateKey);
}

function authorize(more = {}, answer = {}, response = {}) {
  const pkce = { code_challenge: challengeOf('verifier'), code_challenge_method: 'S256' };
  const asked = { response_type: 'code', client_id: 'app', redirect_uri: BACK, state: 's', ...pkce, ...more };
  return entry(`GET /authorize?${new URLSearchParams(asked)}`, undefined, answer, response);
}

const back = (query = `iss=${SHOP}`) => ({ status: 303, headers: { location: `${BACK}?code=c&state=s&${query}` } });
const bearer = (token) => (token ? { authorization: `Bearer ${token}` } : {});
const order = (token, answer = { ucp: { version }, id: 'o1' }, more = {}) =>
  ucpEntry('GET /orders/o1', undefined, answer, { asked: bearer(token), ...more });

test.each([
  [{}, key, 'inapplicable'],
  [{}, otherKey, 'failed'],
  [{ iss: 'https://other.example' }, key, 'failed'],
  [{ aud: 'https://other.example' }, key, 'failed'],
  [{ aud: 'orders-api' }, key, 'inapplicable'],
])('to serve a token with %j is judged by the metadata and keys (%#)', async (claims, signer, status) => {
  const resource = entry('GET /.well-known/oauth-protected-resource', undefined, { resource: SHOP });
  const served = order(await jwt(claims, signer));
  expect(await statusOn('token-validated', profile, resource, metadata(), keys(SHOP), served)).toBe(status);
});

test('a token that the server itself gave out may name any issuer and audience, and may not be altered', async () => {
  const access_token = await jwt({ iss: 'https://sts.example', aud: 'https://api.example' });
  const resource = entry('GET /.well-known/oauth-protected-resource', undefined, { resource: SHOP });
  const linked = [profile, resource, metadata(), post(SHOP, { grant_type: 'authorization_code' }, { access_token })];
  expect(await statusOn('token-validated', linked, order(access_token))).toBe('inapplicable');
  expect(await statusOn('token-validated', linked, order(`${access_token}x`))).toBe('failed');
});

test.each([
  [`iss=${SHOP}`, 'passed'],
  ['', 'failed'],
])('the redirect of a sign-in page with %j has %s', async (query, status) => {
  const signIn = entry('POST /login', new URLSearchParams({ pwd: 'secret' }), undefined, back(query));
  expect(await statusOn('oauth-response-identified', metadata(), authorize(), signIn)).toBe(status);
});

test.each([
  ['Unknown redirect_uri', 'failed'],
  ['Unknown scope', 'inapplicable'],
])('to refuse another port on loopback with %j has %s', async (error, status) => {
  const moved = authorize({ redirect_uri: BACK.replace('5000', '6000'), state: 't' }, { error }, { status: 400 });
  expect(await statusOn('oauth-redirect-exact', authorize({}, {}, back()), moved)).toBe(status);
});

test.each([
  [['none'], 'inapplicable'],
  [['tls_client_auth'], 'inapplicable'],
  [['private_key_jwt'], 'failed'],
])('to serve a client without a credential under the methods %j has %s', async (methods, status) => {
  const server = metadata(SHOP, { token_endpoint_auth_methods_supported: methods });
  const served = post(SHOP, { grant_type: 'authorization_code', client_id: 'app' }, { access_token: 't' });
  expect(await statusOn('oauth-client-authenticated', server, served)).toBe(status);
});

test('a wrong verifier is no invalid_client for a client that is served otherwise', async () => {
  const form = { grant_type: 'authorization_code', client_id: 'app', code: 'c', redirect_uri: BACK };
  const refused = [authorize({}, {}, back()), post(SHOP, form, { error: 'invalid_client' }, 400)];
  const served = post(SHOP, { grant_type: 'refresh_token', client_id: 'app' }, { access_token: 't' });
  expect(await statusOn('oauth-code-bound', refused)).toBe('passed');
  expect(await statusOn('oauth-code-bound', refused, served)).toBe('failed');
});

test('the password grant is no way to link', async () => {
  expect(await statusOn('oauth-request-protected', post(SHOP, { grant_type: 'password' }, {}))).toBe('failed');
});

test.each([
  [[metadata(SHOP, {}, 503), metadata()], 'passed'],
  [[metadata(), metadata(SHOP, {}, 503)], 'failed'],
  [[metadata(LOGIN), metadata(SHOP, {}, 503)], 'failed'],
  [[metadata(), metadata(LOGIN, {}, 503)], 'passed'],
])('to link after two discoveries of which one fails (%#)', async (fetches, status) => {
  expect(await statusOn('failed-discovery-stops-linking', profile, fetches, authorize())).toBe(status);
});

const trade = (resource, answer = {}) =>
  post(LOGIN, { grant_type: TOKEN_EXCHANGE, requested_token_type: JWT_TYPE, client_id: 'app', resource }, answer);

test.each([
  [LOGIN, 'passed'],
  [`${LOGIN}/`, 'failed'],
])('to ask for a grant by metadata with the issuer %s has %s', async (issuer, status) => {
  expect(await statusOn('failed-discovery-stops-linking', profile, metadata(LOGIN, { issuer }), trade(SHOP))).toBe(
    status,
  );
});

test.each([
  [SHOP, 'passed'],
  [`${SHOP}/ucp`, 'failed'],
])('to ask for a grant for %s has %s', async (resource, status) => {
  expect(await statusOn('identity-chained-properly', profile, metadata(), trade(resource))).toBe(status);
});

test("a buyer's JWT of the provider is not for the business", async () => {
  expect(await statusOn('identity-chained-properly', profile, order(await jwt({ iss: LOGIN })))).toBe('failed');
});

test.each([
  [{}, key, 'passed'],
  [{}, otherKey, 'failed'],
  [{ iss: SHOP }, key, 'failed'],
])('a grant with %j is held against its provider (%#)', async (claims, signer, status) => {
  const access_token = await jwt({ iss: LOGIN, ...claims }, signer);
  const known = [profile, metadata(), metadata(LOGIN), keys(LOGIN)];
  const taken = post(SHOP, { grant_type: JWT_BEARER, assertion: access_token }, { access_token: 't' });
  expect(
    await statusOn('jwt-grant-well-formed', known, trade(SHOP, { access_token, issued_token_type: JWT_TYPE })),
  ).toBe(status);
  expect(await statusOn('jwt-grant-validated', known, taken)).toBe(status);
});

test.each([
  [401, [READ], 'passed'],
  [401, [MANAGE], 'failed'],
  [401, [MANAGE, READ], 'passed'],
  [403, [READ], 'passed'],
  [403, [`${MANAGE} ${READ}`], 'failed'],
])('after a %i for a scope, to ask for %j has %s', async (code, requests, status) => {
  const error = code === 403 ? 'error="insufficient_scope", ' : '';
  const headers = { 'www-authenticate': `Bearer ${error}scope="${READ}"` };
  const refused = order(code === 403 && (await jwt({ scope: MANAGE })), {}, { status: code, headers });
  expect(
    await statusOn(
      'only-missing-scopes-asked',
      refused,
      requests.map((scope) => authorize({ scope })),
    ),
  ).toBe(status);
});

test.each([
  [404, 'not_found', false, 'inapplicable'],
  [404, 'not_found', true, 'failed'],
  [400, 'identity_required', false, 'failed'],
  [200, 'identity_required', false, 'failed'],
])('a guest who gets %i %s, with the order served to a buyer: %s, has %s', async (code, word, served, status) => {
  const refused = order(undefined, { ucp: { version, status: 'error' }, messages: [{ code: word }] }, { status: code });
  expect(await statusOn('identity-challenge', profile, refused, served ? order(await jwt({})) : [])).toBe(status);
});

test.each([
  [undefined, 'failed'],
  [{ buyer: { email: 'ann@example.com' } }, 'passed'],
])('to show a guest who sends %j what was filled in for a buyer has %s', async (sent, status) => {
  const checkout = { ucp: { version }, id: 'c1', buyer: { email: 'ann@example.com' } };
  const opened = ucpEntry('POST /checkout-sessions', {}, checkout, { asked: bearer(await jwt({})) });
  const later = ucpEntry(`${sent ? 'PUT' : 'GET'} /checkout-sessions/c1`, sent, checkout);
  expect(await statusOn('stored-data-needs-buyer', opened, later)).toBe(status);
});

test.each([
  ['PUT', {}, { phone_number: '+12025550143' }, 'failed'],
  ['PUT', {}, { email: 'Ann@example.com' }, 'passed'],
  ['PUT', { status: 'requires_escalation' }, { phone_number: '+12025550143' }, 'passed'],
  ['GET', {}, { phone_number: '+12025550143' }, 'failed'],
  ['GET', { continue_url: `${SHOP}/c1` }, { phone_number: '+12025550143' }, 'passed'],
])("a guest's %s on a checkout with %j that shows %j has %s", async (method, state, buyer, status) => {
  const checkout = { ucp: { version }, id: 'c1', status: 'incomplete', ...state };
  const sent = method === 'PUT' ? { buyer: { email: 'ann@example.com' } } : undefined;
  const later = ucpEntry(`${method} /checkout-sessions/c1`, sent, { ...checkout, buyer });
  expect(await statusOn('stored-data-needs-buyer', ucpEntry('POST /checkout-sessions', {}, checkout), later)).toBe(
    status,
  );
});

test('a sign-in that the server passes on to another is no flow of the platform', async () => {
  const social = `GET https://social.example/auth?response_type=code&client_id=shop&redirect_uri=${SHOP}/social`;
  const passedOn = entry(social, undefined, {}, { status: 303, headers: { location: `${SHOP}/social?code=x` } });
  const returned = entry('GET /social?code=x', undefined, {}, back());
  for (const id of ['oauth-request-protected', 'oauth-response-identified'])
    expect(await statusOn(id, metadata(), authorize(), passedOn, returned)).toBe('passed');
});

test('a pushed authorization request does not show its challenge', async () => {
  const pushed = entry('GET /authorize?response_type=code&client_id=app&request_uri=urn:pushed:1');
  expect(await statusOn('oauth-request-protected', pushed)).toBe('inapplicable');
});

test.each([
  [['none'], 'inapplicable'],
  [['client_secret_basic'], 'failed'],
])('to serve a refresh that names no client under the methods %j has %s', async (methods, status) => {
  const server = metadata(SHOP, { token_endpoint_auth_methods_supported: methods });
  const served = post(SHOP, { grant_type: 'refresh_token', refresh_token: 'r' }, { access_token: 't' });
  expect(await statusOn('oauth-client-authenticated', server, served)).toBe(status);
});

test('an empty client_secret is none', async () => {
  const server = metadata(SHOP, { token_endpoint_auth_methods_supported: ['none'] });
  const asked = post(SHOP, { grant_type: 'authorization_code', client_id: 'app', client_secret: '' }, {});
  expect(await statusOn('client-method-advertised', server, asked)).toBe('passed');
});

test.each([
  ['client_credentials', 'inapplicable'],
  ['authorization_code', 'failed'],
])('to send a token of the grant %s as an API key has %s', async (grant_type, status) => {
  const sent = ucpEntry('GET /orders/o1', undefined, {}, { asked: { 'x-api-key': 'long-token' } });
  const issued = post(SHOP, { grant_type }, { access_token: 'long-token' });
  expect(await statusOn('token-sent-as-bearer', issued, sent)).toBe(status);
});

test.each([
  [{ sub: 'app', client_id: 'app' }, 'passed'],
  [{ exp: BEGINNING - 10 }, 'passed'],
  [{}, 'failed'],
])('a 401 for a token with %j that lacks the scope has %s', async (claims, status) => {
  const headers = { 'www-authenticate': `Bearer realm="${SHOP}", error="invalid_token", resource_metadata="${SHOP}"` };
  const messages = [{ code: 'hint' }, { code: 'identity_required' }];
  const refused = order(await jwt({ scope: MANAGE, ...claims }), { messages }, { status: 401, headers });
  expect(await statusOn('identity-challenge', profile, refused)).toBe(status);
});

test("a token for the profile's domain is good at an endpoint on another", async () => {
  const access_token = await jwt({});
  const issued = post(SHOP, { grant_type: 'authorization_code', resource: SHOP }, { access_token });
  const served = ucpEntry('GET https://api.shop.example/orders/o1', undefined, {}, { asked: bearer(access_token) });
  expect(await statusOn('token-fits-call', profile, issued, served)).toBe('passed');
});

test('a search for locations may be gated too', async () => {
  const scopes = { 'dev.ucp.common.location.search:read': {} };
  const gating = { ucp: { version, capabilities: { 'dev.ucp.common.identity_linking': [{ config: { scopes } }] } } };
  const served = ucpEntry('POST /locations/search', { query: 'Leeds' }, { ucp: { version }, locations: [] });
  expect(await statusOn('scopes-enforced', entry('GET /.well-known/ucp', undefined, gating), served)).toBe('failed');
});

test.each([
  [READ, 'passed'],
  [MANAGE, 'failed'],
])('after a challenge to a search for locations, to ask for %s has %s', async (scope, status) => {
  const headers = { 'www-authenticate': `Bearer scope="${READ}"` };
  const refused = ucpEntry('POST /locations/search', { query: 'Leeds' }, {}, { status: 401, headers });
  expect(await statusOn('only-missing-scopes-asked', refused, authorize({ scope }))).toBe(status);
});

test("a token that one platform used in a search for locations is not another's", async () => {
  const token = await jwt({ client_id: 'other-app' });
  const asked = { ...bearer(token), 'ucp-agent': 'profile="https://other.example/profile.json"' };
  const search = ucpEntry('POST /locations/search', { query: 'Leeds' }, { ucp: { version }, locations: [] }, { asked });
  expect(await statusOn('token-validated', profile, order(token))).toBe('inapplicable');
  expect(await statusOn('token-validated', profile, search, order(token))).toBe('failed');
});

test('an access token that a provider gave in an exchange is no grant', async () => {
  const requested_token_type = 'urn:ietf:params:oauth:token-type:access_token';
  const form = { grant_type: TOKEN_EXCHANGE, requested_token_type, resource: SHOP };
  const sent = [
    post(LOGIN, form, { access_token: 'raw' }),
    post(SHOP, { grant_type: JWT_BEARER, assertion: 'raw' }, {}),
  ];
  expect(await statusOn('identity-chained-properly', profile, sent)).toBe('failed');
});

test("a 404 in OpenID's place alone does not show that metadata is missing", async () => {
  const missing = entry('GET /.well-known/openid-configuration', undefined, {}, { status: 404 });
  expect(await statusOn('oauth-metadata', profile, missing)).toBe('inapplicable');
  expect(await statusOn('oauth-metadata', profile, metadata(SHOP, {}, 404), missing)).toBe('failed');
});

test.each([
  [{}, {}, 'failed'],
  [{ buyer: { email: 'ann@example.com' } }, {}, 'passed'],
  [{}, { continue_url: `${SHOP}/k1` }, 'passed'],
])("an email in the checkout of a guest's cart that was sent %j and has %j has %s", async (sent, more, status) => {
  const cart = ucpEntry('POST /carts', sent, { ucp: { version }, id: 'k1', ...sent, ...more });
  const checkout = { ucp: { version }, id: 'c1', buyer: { email: 'ann@example.com' } };
  const made = ucpEntry('POST /checkout-sessions', { cart_id: 'k1' }, checkout);
  expect(await statusOn('stored-data-needs-buyer', cart, made)).toBe(status);
});

test.each(['https://app.example', 'https://App.example:443/back'])('the redirect to %s is found', async (uri) => {
  const signIn = entry('POST /login', {}, undefined, { status: 303, headers: { location: `${uri}?code=c&state=s` } });
  expect(await statusOn('oauth-response-identified', authorize({ redirect_uri: uri }), signIn)).toBe('failed');
});

test('a token with alg None is unsigned', async () => {
  const token = (await jwt({})).replace(/[^.]+/, Buffer.from('{"alg":"None"}').toString('base64url'));
  expect(await statusOn('token-validated', profile, order(token))).toBe('failed');
});

test('an access token ends with its refresh token, also if it is itself revoked later', async () => {
  const issue = post(SHOP, { grant_type: 'authorization_code' }, { access_token: 'a', refresh_token: 'r' });
  const revoke = (token) => entry('POST /revoke', new URLSearchParams({ token }), {});
  expect(await statusOn('token-validated', profile, issue, revoke('r'), order('a'), revoke('a'))).toBe('failed');
});

test('a token is found in a query that encodes it', async () => {
  const issue = post(SHOP, { grant_type: 'authorization_code' }, { access_token: 'abc+d~f/g=' });
  const sent = ucpEntry('GET /orders/o1?access_token=abc%2Bd~f%2Fg%3D', undefined, {});
  expect(await statusOn('token-sent-as-bearer', issue, sent)).toBe('failed');
});

test.each([
  [SHOP, 'passed'],
  ['https://other.example', 'failed'],
])('an exchange whose resource is %s and then the business has %s', async (first, status) => {
  const traded = trade(first, { access_token: await jwt({ iss: LOGIN }), issued_token_type: JWT_TYPE });
  traded.request.body += `&resource=${SHOP}`;
  for (const id of ['identity-chained-properly', 'jwt-grant-well-formed'])
    expect(await statusOn(id, profile, traded)).toBe(status);
});

test('where an exchange asks for no type, its answer tells an access token from a grant', async () => {
  const answer = { access_token: 'raw', issued_token_type: 'urn:ietf:params:oauth:token-type:access_token' };
  const given = post(LOGIN, { grant_type: TOKEN_EXCHANGE, resource: SHOP }, answer);
  const passedOn = post(SHOP, { grant_type: JWT_BEARER, assertion: 'raw' }, {});
  expect(await statusOn('identity-chained-properly', profile, given, passedOn)).toBe('failed');
});

test('a grant whose exp is a text is not taken', async () => {
  const taken = post(SHOP, { grant_type: JWT_BEARER, assertion: await jwt({ iss: LOGIN, exp: 'soon' }) }, {});
  expect(await statusOn('jwt-grant-validated', profile, taken)).toBe('failed');
});

test.each([undefined, 'XX'])('a token with the alg %s fails under the key of its kid', async (alg) => {
  const header = Buffer.from(JSON.stringify({ alg, kid: key.kid })).toString('base64url');
  const served = order((await jwt({})).replace(/[^.]+/, header));
  expect(await statusOn('token-validated', profile, metadata(), keys(SHOP), served)).toBe('failed');
});

test.each([
  [[MANAGE, READ], 'passed'],
  [[MANAGE], 'failed'],
])('to serve a token whose scope is the list %j has %s', async (scope, status) => {
  expect(await statusOn('scopes-enforced', profile, order(await jwt({ scope })))).toBe(status);
});

test.each([
  ['unauthorized', 'failed'],
  ['signature_missing', 'inapplicable'],
])("a guest's 400 %s for an order that a buyer gets has %s", async (code, status) => {
  const refused = order(undefined, { code }, { status: 400 });
  expect(await statusOn('identity-challenge', profile, refused, order(await jwt({})))).toBe(status);
});

test('a relative continue_url is no authorization request either', async () => {
  const challenge = { code: 'identity_required', continue_url: '/authorize?response_type=code&client_id=app' };
  const refused = order(undefined, challenge, { status: 401 });
  expect(await statusOn('challenge-url-is-no-oauth-request', profile, refused)).toBe('failed');
});

test.each([
  ['with', 'failed', { 'x-api-key': 'k' }],
  ['without', 'inapplicable', {}],
])("to call a guest unauthorized who comes %s the platform's key has %s", async (_how, status, asked) => {
  const refusal = { ucp: { version, status: 'error' }, messages: [{ type: 'error', code: 'unauthorized' }] };
  const refused = ucpEntry('GET /orders/o1', undefined, refusal, { asked });
  const served = order(await jwt({}));
  served.request.headers['x-api-key'] = 'k';
  expect(await statusOn('identity-challenge', profile, refused, served)).toBe(status);
});
