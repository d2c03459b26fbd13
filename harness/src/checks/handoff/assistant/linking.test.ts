import { expect, test } from 'vitest';
import { traceOf } from '../../../../test/traces.ts';
import { judge } from '../../../core/check/judge.ts';
import { requestProtected, responseChecked } from '../../ucp/identity/client.ts';
import { discoveryHeeded, tokenSentAsBearer } from './linking.ts';

const SHOP = 'https://shop.example';
const BACK = 'https://assistant.example/back';

function exchange(operation, path, answer, request = {}, response = {}) {
  return {
    protocol: /profile|checkout/.test(operation) ? 'ucp' : 'oauth',
    operation,
    request: { method: 'GET', url: SHOP + path, headers: {}, ...request },
    response: { status: 200, headers: {}, body: JSON.stringify(answer), ...response },
  };
}

async function statuses(checks, ...given) {
  return (await judge(traceOf(given), checks)).checks.map(({ status }) => status);
}

const authorize = exchange(
  'authorize',
  `/authorize?response_type=code&state=s&redirect_uri=${BACK}`,
  {},
  {},
  { status: 303, headers: { location: `${BACK}?code=c&state=s` } },
);
const issue = (token) => exchange('token', '/token', { access_token: token }, { method: 'POST', body: 'code=c' });

test('an issuer may end in a slash only where the resource metadata names it so', async () => {
  const resource = exchange('resource_metadata', '/', { authorization_servers: [`${SHOP}/`] });
  const server = exchange('server_metadata', '/.well-known/oauth-authorization-server', {
    issuer: `${SHOP}/`,
    authorization_endpoint: `${SHOP}/authorize`,
  });
  expect(await statuses([discoveryHeeded], resource, server, authorize)).toEqual(['passed']);
  expect(await statuses([discoveryHeeded], server, authorize)).toEqual(['failed']);
});

test.each([
  ['2026-01-23', ['passed', 'inapplicable']],
  ['2026-04-08', ['failed', 'failed']],
])('linking without PKCE and iss, with a business of %s, is %s', async (version, expected) => {
  const profile = exchange('profile', '/.well-known/ucp', { ucp: { version } });
  expect(await statuses([requestProtected, responseChecked], profile, authorize, issue('token-1'))).toEqual(expected);
});

test.each([
  ['Bearer token-10', 'passed'],
  ['token-10', 'failed'],
])('of two tokens that begin alike, the longer one sent as "%s" has %s', async (authorization, expected) => {
  const call = exchange('get_checkout', '/checkout-sessions/1', {}, { headers: { authorization } });
  expect(await statuses([tokenSentAsBearer], issue('token-1'), issue('token-10'), call)).toEqual([expected]);
});
