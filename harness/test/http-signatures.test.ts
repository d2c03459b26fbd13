import { createHash, createPublicKey, generateKeyPair, sign, verify } from 'node:crypto';
import { promisify } from 'node:util';
import { DEFAULT_CAPABILITIES, platformProfile } from '@seamline/protocols/ucp/profile';
import { describe, expect, test } from 'vitest';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bed, lines } from './bed.ts';
import { serve } from './stand-ins/serve.ts';
import { answer, statusIn, traceOf } from './traces.ts';

// The signer and the verifier in this file share no code with the product's.

const digestOf = (body) => `sha-256=:${createHash('sha256').update(body).digest('base64')}:`;

function baseOf({ method, url = 'http://x', status, headers }, parameters) {
  const { host, pathname } = new URL(url);
  const values = { ...headers, '@method': method, '@authority': host, '@path': pathname, '@status': status };
  const names = parameters.slice(1, parameters.indexOf(')')).split(' ');
  const rows = names.map((name) => `${name}: ${values[JSON.parse(name)]}\n`);
  return Buffer.from(`${rows.join('')}"@signature-params": ${parameters}`);
}

/** The components that a message's signature covers, if it verifies. */
function verified(message, keys) {
  const parameters = message.headers['signature-input'].replace(/^\w+=/, '');
  const jwk = keys.find(({ kid }) => parameters.includes(`keyid="${kid}"`));
  const key = { key: createPublicKey({ key: jwk, format: 'jwk' }), dsaEncoding: 'ieee-p1363' as const };
  const signature = Buffer.from(message.headers.signature.split(':')[1], 'base64');
  const sound = verify('sha256', baseOf(message, parameters), key, signature);
  return sound && message.headers['content-digest'] === digestOf(message.body) && parameters.split(';')[0];
}

async function keysAt(url) {
  return (await (await fetch(url)).json()).signing_keys;
}

/** Someone else's platform: its profile, and its way to sign. */
async function outsider({ curve = 'P-256' } = {}) {
  const { privateKey, publicKey } = await promisify(generateKeyPair)('ec', { namedCurve: curve });
  const { testbed } = await bed();
  const profile = platformProfile(DEFAULT_CAPABILITIES, [{ ...publicKey.export({ format: 'jwk' }), kid: 'k1' }]);
  const { url: origin, requests: fetches } = await serve(() => [200, profile]);

  async function post(
    path,
    document,
    { covers = '"content-type" "content-digest" ', tail = ';keyid="k1"', edit = (one) => one } = {},
  ) {
    const body = JSON.stringify(document, null, 1);
    const headers = {
      'ucp-agent': `profile="${origin}/profile"`,
      'content-type': 'application/json',
      'content-digest': digestOf(body),
    };
    const request = { method: 'POST', url: `${testbed.urls.checkout}/ucp${path}`, headers, body };
    const parameters = `(${covers}"@path" "@authority" "@method" "ucp-agent");created=1${tail}`;
    const hash = curve === 'P-384' ? 'sha384' : 'sha256';
    const signature = sign(hash, baseOf(request, parameters), { key: privateKey, dsaEncoding: 'ieee-p1363' });
    Object.assign(headers, {
      'signature-input': `mine=${parameters}`,
      signature: `mine=:${signature.toString('base64')}:`,
    });
    const sent = edit(request);
    const response = await fetch(sent.url, sent);
    return { status: response.status, body: await response.json() };
  }
  return { testbed, profile, fetches, post };
}

const BASKET = { ...lines({ assam: 1 }), buyer: { email: 'buyer@example.com', first_name: 'Zoë' } };

test('a verifier on node:crypto accepts our request, answer and webhook', async () => {
  const { rest, testbed } = await bed();
  await rest('create_checkout', BASKET);
  await rest('complete_checkout');
  await testbed.settle();
  const find = (name) => testbed.trace().exchanges.find(({ operation }) => operation === name);
  const [platform, business] = await Promise.all([testbed.assistantProfileUrl, testbed.businessProfileUrl].map(keysAt));
  expect([
    verified(find('create_checkout').request, platform),
    verified(find('complete_checkout').response, business),
    verified(find('order_webhook').request, business),
  ]).toEqual([
    '("@method" "@authority" "@path" "ucp-agent" "idempotency-key" "content-digest" "content-type")',
    '("@status" "content-digest" "content-type")',
    '("@method" "@authority" "@path" "ucp-agent" "idempotency-key" "content-digest" "content-type" "webhook-id" "webhook-timestamp")',
  ]);
});

describe('the business, called by a signer on node:crypto,', () => {
  const withHeaders = (change) => (request) => ({
    ...request,
    headers: { ...request.headers, ...change(request.headers) },
  });

  test.each([
    ['accepts P-256', {}, {}, 201, undefined],
    ['accepts P-384', { curve: 'P-384' }, {}, 201, undefined],
    ['refuses P-521', { curve: 'P-521' }, {}, 400, 'algorithm_unsupported'],
    ['refuses an unknown key', {}, { tail: ';keyid="k2"' }, 401, 'key_not_found'],
    ['refuses an expired signature', {}, { tail: ';keyid="k1";expires=2' }, 401, 'signature_invalid'],
    ['refuses an uncovered body', {}, { covers: '' }, 401, 'signature_invalid'],
    [
      'refuses a changed body',
      {},
      { edit: (one) => ({ ...one, body: one.body.replace('1', '9') }) },
      400,
      'digest_mismatch',
    ],
    [
      'refuses another path',
      {},
      { edit: (one) => ({ ...one, url: one.url.replace('checkout-sessions', 'carts') }) },
      401,
      'signature_invalid',
    ],
    ['refuses an added query', {}, { edit: (one) => ({ ...one, url: `${one.url}?a=1` }) }, 401, 'signature_invalid'],
    [
      'refuses an added idempotency key',
      {},
      { edit: withHeaders(() => ({ 'idempotency-key': 'k' })) },
      401,
      'signature_invalid',
    ],
    ['refuses rubbish', {}, { edit: withHeaders(() => ({ 'signature-input': '((' })) }, 401, 'signature_invalid'],
    [
      'accepts one good signature among several',
      {},
      {
        edit: withHeaders((own) => ({
          'signature-input': `cdn=("@path");keyid="x", ${own['signature-input']}`,
          signature: `cdn=:AAAA:, ${own.signature}`,
        })),
      },
      201,
      undefined,
    ],
  ])('%s', async (_, platform, how, status, code) => {
    const answer = await (await outsider(platform)).post('/checkout-sessions', BASKET, how);
    expect([answer.status, answer.body.code]).toEqual([status, code]);
  });

  test('fetches the profile again for an unknown kid, though only once a minute', async () => {
    const { post, profile, fetches } = await outsider();
    await post('/checkout-sessions', BASKET);
    profile.signing_keys.push({ ...profile.signing_keys[0], kid: 'k2' });
    const statuses = [];
    for (const kid of ['k2', 'k3', 'k4'])
      statuses.push((await post('/checkout-sessions', BASKET, { tail: `;keyid="${kid}"` })).status);
    expect([statuses, fetches.length]).toEqual([[201, 401, 401], 2]);
  });
});

describe('a webhook', () => {
  const SECOND = 1000;

  test('is repeated by the clock, as one event, until it is acknowledged', async () => {
    const { rest, testbed } = await bed({
      faults: [CATALOGUE.faultNamed('http-503:checkout-assistant:order_webhook:2')],
    });
    await rest('create_checkout', BASKET);
    const { body } = await rest('complete_checkout');
    const sent = () => testbed.trace().exchanges.filter(({ operation }) => operation === 'order_webhook');
    const counts = [];
    for (const wait of [0, 30, 300, 100_000]) {
      testbed.advanceClock(wait * SECOND);
      await testbed.settle();
      counts.push(sent().length);
    }
    expect(counts).toEqual([1, 2, 3, 3]);
    expect(new Set(sent().map(({ request }) => request.headers['webhook-id'])).size).toBe(1);
    expect([...testbed.platform.inbox.events.values()].map(({ id }) => id)).toEqual([body.order.id]);
  });

  test.each([
    ['P-256', 'sha256', 'failed'],
    ['P-384', 'sha384', 'inapplicable'],
  ])('that is signed on %s with %s and refused leaves its acknowledgement %s', async (namedCurve, hash, status) => {
    const { privateKey: key, publicKey } = await promisify(generateKeyPair)('ec', { namedCurve });
    const [url, body] = ['https://shop.example/.well-known/ucp', '{"id":"ord_1","checkout_id":"chk_1"}'];
    const profile = { ucp: { version: '2026-08-25' }, keys: [{ ...publicKey.export({ format: 'jwk' }), kid: 'k1' }] };
    const headers = {
      'ucp-agent': `profile="${url}"`,
      'content-digest': digestOf(body),
      'content-type': 'application/json',
    };
    const request = { method: 'POST', url: 'https://platform.example/hook', headers, body };
    const parameters = '("@method" "@authority" "@path" "ucp-agent" "content-digest" "content-type");keyid="k1"';
    const signature = sign(hash, baseOf(request, parameters), { key, dsaEncoding: 'ieee-p1363' }).toString('base64');
    Object.assign(headers, { 'signature-input': `sig1=${parameters}`, signature: `sig1=:${signature}:` });
    const trace = traceOf([
      { operation: 'profile', request: { method: 'GET', url, headers: {} }, response: answer(200, profile) },
      { operation: 'order_webhook', from: 'checkout', to: 'assistant', request, response: answer(400, {}) },
    ]);
    expect(await statusIn(trace, 'ucp/webhook-acknowledged')).toBe(status);
  });

  test('that a signer on node:crypto makes is accepted once, and only in the name of our business', async () => {
    const { testbed } = await bed();
    const { privateKey, kid } = testbed.keys.checkout;
    async function deliver(signer, key) {
      const body = '{"id":"ord_1","checkout_id":"chk_1"}';
      const headers = {
        'ucp-agent': `profile="${signer}"`,
        'webhook-id': 'e1',
        'content-type': 'application/json',
        'content-digest': digestOf(body),
      };
      const request = { method: 'POST', url: `${testbed.urls.assistant}/webhooks/orders`, headers, body };
      const parameters = `("@method" "@authority" "@path" "content-digest" "content-type");keyid="${kid}"`;
      const signature = sign('sha256', baseOf(request, parameters), { key, dsaEncoding: 'ieee-p1363' }).toString(
        'base64',
      );
      Object.assign(headers, { 'signature-input': `sig1=${parameters}`, signature: `sig1=:${signature}:` });
      return [(await fetch(request.url, request)).status, testbed.platform.inbox.events.size];
    }
    const own = testbed.businessProfileUrl;
    expect(await deliver(`${testbed.urls.page}/.well-known/ucp`, privateKey)).toEqual([403, 0]);
    expect(await deliver(own, testbed.keys.agent.privateKey)).toEqual([401, 0]);
    expect([await deliver(own, privateKey), await deliver(own, privateKey)]).toEqual([
      [200, 1],
      [200, 1],
    ]);
  });
});

test('an order is not read without a signature, though a checkout may be made without one', async () => {
  const { rest } = await bed();
  expect((await rest('create_checkout', BASKET, { signature: 'none' })).status).toBe(201);
  await rest('complete_checkout');
  const { status, body } = await rest('get_order', undefined, { signature: 'none' });
  expect([status, body.code, (await rest('get_order')).status]).toEqual([401, 'signature_missing', 200]);
});

test('the assistant does not use an answer that changed under its signature', async () => {
  const { rest } = await bed({ faults: [CATALOGUE.faultNamed('answer-changed-under-signature')] });
  await rest('create_checkout', BASKET);
  await expect(rest('complete_checkout')).rejects.toThrow('the body is not the one that Content-Digest was made from');
});

test('pinned keys overrule the jku, and then nothing is fetched from it', async () => {
  const { assistant, testbed } = await bed({ pinnedKeys: [] });
  await expect(assistant.discovery.card()).rejects.toThrow('no trusted key has the kid');
  expect(testbed.trace().exchanges.filter(({ operation }) => operation === 'keys')).toEqual([]);
});
