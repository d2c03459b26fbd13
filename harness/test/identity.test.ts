import { postForm } from '@seamline/protocols/oauth/wire';
import { createRemoteJWKSet, jwtVerify } from 'jose';
import { expect, test } from 'vitest';
import { judge } from '../src/core/check/judge.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bed, lines } from './bed.ts';

const MANAGE = 'dev.ucp.shopping.checkout:manage';
const approves = { approves: true };

test('an access token verifies under the published key, as RFC 9068 describes it', async () => {
  const { testbed, assistant } = await bed({ gates: [MANAGE] });
  const { access_token } = await assistant.accounts.link('buyer-2', approves);
  const keys = createRemoteJWKSet(new URL((await assistant.accounts.linker.server()).jwks_uri));
  const { checkout } = testbed.urls;
  const { payload } = await jwtVerify(access_token, keys, { issuer: checkout, audience: checkout, typ: 'at+jwt' });
  expect(payload).toMatchObject({ sub: 'buyer-2', scope: MANAGE, client_id: testbed.assistantProfileUrl });
});

test('the server is its own issuer at its own origin', async () => {
  const { identity } = (await bed()).testbed.urls;
  expect(await (await fetch(`${identity}/.well-known/oauth-authorization-server`)).json()).toMatchObject({
    issuer: identity,
  });
});

test('a second use of a code is refused, and ends the tokens of the first', async () => {
  const { testbed, assistant, rest } = await bed();
  await assistant.accounts.link('buyer-1', approves);
  const { request } = testbed.trace().exchanges.find(({ operation }) => operation === 'token');
  const again = await testbed.tap.send({ from: 'assistant', to: 'identity' }, request);
  expect([again.status, JSON.parse(again.body).error]).toEqual([400, 'invalid_grant']);
  expect((await rest('create_checkout', lines({ assam: 1 }))).status).toBe(401);
});

test("a client cannot revoke another's token, nor introspect", async () => {
  const { testbed, assistant, rest } = await bed();
  const { access_token: token } = await assistant.accounts.link('buyer-1', approves);
  const refusal = async (path) => {
    const { url, ...request } = postForm(testbed.urls.identity + path, { token, client_id: 'https://other.example/p' });
    return (await (await fetch(url, request)).json()).error;
  };
  expect([await refusal('/revoke'), await refusal('/introspect')]).toEqual(['invalid_grant', 'invalid_client']);
  expect((await rest('create_checkout', lines({ assam: 1 }))).status).toBe(201);
});

test('a wrong password links nothing', async () => {
  const { linker } = (await bed()).assistant.accounts;
  await expect(linker.link({ username: 'buyer-1', password: 'wrong', approves: true }, {})).rejects.toThrow(
    'The authorization server answered 403 at /sign-in.',
  );
});

test("a buyer's idempotency key replays nothing to another buyer", async () => {
  const { assistant, rest } = await bed();
  const create = async (buyer) => {
    assistant.accounts.acting = buyer;
    const headers = { 'idempotency-key': '0f0e0d0c-0b0a-4908-8706-050403020100' };
    return (await rest('create_checkout', lines({ assam: 1 }), { headers })).body.buyer;
  };
  expect([await create('buyer-1'), await create('buyer-2')]).toEqual([
    { email: 'buyer-1@example.com' },
    { email: 'buyer-2@example.com' },
  ]);
});

test('where the agent exchanges an opaque token for another, the buyer is untested and nobody is blamed', async () => {
  const { testbed, assistant, a2a } = await bed();
  await assistant.accounts.link('buyer-1', approves);
  await a2a('create_checkout', lines({ assam: 1 }));
  const exchanges = testbed.trace().exchanges.filter(({ protocol }) => protocol !== 'oauth');
  for (const { from, request } of exchanges) {
    if (request.headers.authorization) request.headers.authorization = `Bearer opaque-of-${from}`;
  }
  const ofBuyers = CATALOGUE.checks.filter(({ id }) => /buyer|token/.test(id));
  const { checks, findings } = await judge({ exchanges, readers: CATALOGUE.readers, published: new Map() }, ofBuyers);
  expect(findings).toEqual([]);
  expect(checks.find(({ id }) => id === 'handoff/buyer-reaches-business').status).toBe('untested');
});

test.each([
  'http-503:assistant-identity',
  'reset:assistant-identity',
  'http-429:assistant-identity:token',
  'reset:agent-identity',
  'http-503:agent-identity',
  'reset:checkout-identity',
])("under %s a checkout still names the token's buyer unasked, and nobody is blamed", async (id) => {
  const { testbed, assistant, a2a } = await bed({ faults: [CATALOGUE.faultNamed(id)] });
  await assistant.accounts.link('buyer-1', approves);
  expect((await a2a('create_checkout', lines({ assam: 1 }))).body.buyer).toEqual({ email: 'buyer-1@example.com' });
  expect(testbed.injections).toHaveLength(1);
  expect((await judge(testbed.trace(), CATALOGUE.checks)).findings).toEqual([]);
});

/** The findings of the checks that match, on a link and a checkout whose exchanges were edited. */
async function findingsAfter(edit, checks) {
  const { testbed, assistant, rest } = await bed();
  await assistant.accounts.link('buyer-1', approves);
  await rest('create_checkout', lines({ assam: 1 }));
  const exchanges = structuredClone(testbed.trace().exchanges).flatMap(edit);
  const chosen = CATALOGUE.checks.filter(({ id }) => checks.test(id));
  return (await judge({ exchanges, readers: CATALOGUE.readers, published: new Map() }, chosen)).findings.map(
    ({ check }) => check,
  );
}

test('an API key that two platforms send as a bearer token is no token of another platform', async () => {
  const shared = (one) =>
    one.operation === 'create_checkout'
      ? ['https://a.example/p', 'https://b.example/p'].map((profile) => {
          const headers = { authorization: 'Bearer shop-key', 'ucp-agent': `profile="${profile}"` };
          return { ...one, request: { ...one.request, headers } };
        })
      : one;
  expect(await findingsAfter(shared, /token/)).toEqual([]);
});

test('a rate limit at the token endpoint is no wrong refusal', async () => {
  const throttled = (one) =>
    one.operation === 'token'
      ? {
          ...one,
          request: { ...one.request, body: 'grant_type=authorization_code' },
          response: { status: 429, headers: {}, body: '' },
        }
      : one;
  expect(await findingsAfter(throttled, /oauth/)).toEqual([]);
});

test('an issuer may end in a slash if the resource metadata names it so', async () => {
  const slashed = (one) => {
    if (one.operation !== 'server_metadata') return one;
    const metadata = JSON.parse(one.response.body);
    const issuer = `${metadata.issuer}/`;
    const answer = (body) => ({ ...one.response, body: JSON.stringify(body) });
    return [
      { ...one, operation: 'resource_metadata', response: answer({ authorization_servers: [issuer] }) },
      { ...one, response: answer({ ...metadata, issuer }) },
    ];
  };
  expect(await findingsAfter(slashed, /oauth-metadata/)).toEqual([]);
});
