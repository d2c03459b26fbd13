import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { DEFAULT_CAPABILITIES, platformProfile } from '@seamline/protocols/ucp/profile';
import { restRequest } from '@seamline/protocols/ucp/rest';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { answer, statusIn, traceOf } from '../../../test/traces.ts';
import { judge } from '../../core/check/judge.ts';
import { BUSINESS_CHECKS } from './business.ts';

const SHOP = 'https://shop.example';
const PLATFORM = 'https://platform.example/profile.json';
const VERSION = '2026-04-08';

const profile = (ucp = {}, headers = {}) => ({
  operation: 'profile',
  request: { method: 'GET', url: `${SHOP}/.well-known/ucp`, headers: {} },
  response: answer(200, { ucp: { ...platformProfile(DEFAULT_CAPABILITIES).ucp, ...ucp } }, headers),
});

const call = (asked, status, body, headers) => ({
  operation: asked.operation,
  request: restRequest(asked, { endpoint: SHOP, profileUrl: PLATFORM, headers }),
  response: answer(status, body),
});

const checkout = (members) => ({ ucp: { version: VERSION }, id: 'c1', line_items: [], totals: [], ...members });

const published = new Map([[PLATFORM, platformProfile(DEFAULT_CAPABILITIES)]]);
const statusOf = (id, ...exchanges) => statusIn(traceOf(exchanges, { published }), id);

describe('a profile', () => {
  test.each([
    ['public, max-age=60', 'passed'],
    ['Max-Age="3600",PUBLIC, stale-while-revalidate=5', 'passed'],
    ['public, max-age=59', 'failed'],
    ['public, s-maxage=600', 'failed'],
    ['max-age=600', 'failed'],
    ['public, max-age=600, private="set-cookie"', 'failed'],
  ])('with Cache-Control %s has %s the check on caching', async (header, status) => {
    expect(await statusOf('ucp/profile-cacheable', profile({}, { 'cache-control': header }))).toBe(status);
  });

  test.each([
    ['com.example.gifts.wrap', 'https://example.com/wrap.json', 'passed'],
    ['uk.co.tea_shop.gifts.wrap', 'https://tea-shop.co.uk/wrap.json', 'passed'],
    ['com.example.gifts.wrap', 'https://docs.example.com/wrap.json', 'warned'],
    ['com.example.gifts.wrap', 'https://notexample.com/wrap.json', 'failed'],
    ['com.example.gifts.wrap', 'http://example.com/wrap.json', 'failed'],
    [CAPABILITY.cart, 'https://ucp.dev@shop.example/cart.json', 'failed'],
  ])('with %s at %s has %s the check on namespaces', async (name, schema, status) => {
    const capabilities = { [name]: [{ version: VERSION, schema }] };
    expect(await statusOf('ucp/namespace-bound', profile({ capabilities }))).toBe(status);
  });
});

describe('a refusal', () => {
  const nameless = (status, body) =>
    call({ operation: 'create_checkout', body: {} }, status, body, { 'ucp-agent': 'nobody' });

  test.each([
    [400, { code: 'invalid_profile_url' }, 'passed'],
    [400, undefined, 'passed'],
    [422, { detail: 'Bad header' }, 'warned'],
    [401, { code: 'unauthorized' }, 'inapplicable'],
    [429, undefined, 'inapplicable'],
    [201, checkout(), 'failed'],
  ])('of a nameless platform with HTTP %i and %j is %s', async (status, body, result) => {
    expect(await statusOf('ucp/bad-profile-url-refused', nameless(status, body))).toBe(result);
  });

  test('for want of credentials says nothing of how a lookup treats its ids', async () => {
    const lookup = call({ operation: 'lookup_catalog', body: { ids: ['x'] } }, 403, { code: 'forbidden' });
    expect(await statusOf('ucp/lookup-tolerates-unknown-ids', lookup)).toBe('inapplicable');
  });
});

describe('the history of a checkout', () => {
  const get = (members) => call({ operation: 'get_checkout', id: 'c1' }, 200, checkout(members));
  const update = (status) =>
    call({ operation: 'update_checkout', id: 'c1', body: {} }, 200, checkout({ status }), { 'idempotency-key': 'k' });

  test('takes a replayed answer for the past, and not for a completed checkout that has reopened', async () => {
    const calls = [
      update('incomplete'),
      get({ status: 'completed' }),
      update('incomplete'),
      get({ status: 'completed' }),
    ];
    expect(await statusOf('ucp/closed-checkout-unchanged', ...calls)).toBe('passed');
  });

  test('does not order two calls that overlap', async () => {
    const calls = [{ ...get({ status: 'completed' }), end: 19 }, get({ status: 'incomplete' })];
    expect(await statusOf('ucp/closed-checkout-unchanged', ...calls)).toBe('inapplicable');
  });

  test('lets a key be forgotten after 24 hours, and not before', async () => {
    const after = (hours) =>
      statusOf('ucp/repeat-replayed', update('incomplete'), { ...update('canceled'), at: hours * 3_600_000 });
    expect([await after(23), await after(25)]).toEqual(['failed', 'inapplicable']);
  });
});

test('a rule that came with 2026-04-08 is not held against a business of January', async () => {
  const cached = (version) => statusOf('ucp/profile-cacheable', profile({ version }));
  expect([await cached('2026-01-23'), await cached(VERSION)]).toEqual(['inapplicable', 'failed']);
});

test('no check crashes on answers of any shape', async () => {
  const member = fc.constantFrom(
    ...'id status line_items totals messages discounts applied allocations fulfillment methods groups options'.split(
      ' ',
    ),
    ...'products product variants inputs selected buyer order adjustments type amount path ucp capabilities'.split(' '),
  );
  const { rubbish } = fc.letrec((tie) => ({
    rubbish: fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      fc.oneof(fc.jsonValue({ maxDepth: 0 }), fc.constant({ toString: 1 })),
      fc.array(tie('rubbish'), { maxLength: 2 }),
      fc.dictionary(member, tie('rubbish'), { minKeys: 3, maxKeys: 10 }),
    ),
  }));
  const operations =
    'create_checkout update_checkout complete_checkout cancel_cart search_catalog lookup_catalog get_product get_order';
  await fc.assert(
    fc.asyncProperty(fc.dictionary(member, rubbish, { minKeys: 8 }), async (body) => {
      const calls = operations.split(' ').map((operation) => call({ operation, id: 'c1', body }, 200, body));
      const { checks } = await judge(traceOf([profile(body), ...calls, ...calls], { published }), BUSINESS_CHECKS);
      expect(checks.filter(({ status }) => status === 'untested')).toEqual([]);
    }),
    { seed: 5, numRuns: 40 },
  );
});

describe('a profile without its ucp wrapper', () => {
  const bare = (ucp) => ({ ...profile(), response: answer(200, JSON.parse(profile(ucp).response.body).ucp) });

  test('fails its schema', async () => {
    expect(await statusOf('ucp/profile-schema', bare())).toBe('failed');
  });

  test.each([
    ['https://ucp.dev/cart.json', 'passed'],
    ['https://shop.example/cart.json', 'failed'],
  ])('with a schema at %s has %s the check on namespaces', async (schema, status) => {
    const capabilities = { [CAPABILITY.cart]: [{ version: VERSION, schema }] };
    expect(await statusOf('ucp/namespace-bound', bare({ capabilities }))).toBe(status);
  });
});

describe('a repeat of a keyed request', () => {
  const create = (status, body) =>
    call({ operation: 'create_checkout', body: {} }, status, body, { 'idempotency-key': 'k' });

  test.each([
    [503, { code: 'unavailable' }, 'passed'],
    [201, checkout({ id: 'c2' }), 'failed'],
  ])('that gets HTTP %i with %j has %s', async (status, body, expected) => {
    expect(await statusOf('ucp/repeat-replayed', create(201, checkout()), create(status, body))).toBe(expected);
  });
});

describe("a gated request of the business's own", () => {
  const SCOPES = ['dev.ucp.shopping.order:read', 'dev.ucp.shopping.order:manage'];
  const history = (status, code, challenge) => ({
    operation: 'GET /history',
    gate: SCOPES,
    request: { method: 'GET', url: `${SHOP}/history`, headers: status === 403 ? { authorization: 'Bearer t' } : {} },
    response: answer(status, { messages: [{ code }] }, challenge && { 'www-authenticate': challenge }),
  });
  const short = (scope) =>
    `Bearer realm="${SHOP}", error="insufficient_scope", scope="${scope}", resource_metadata="${SHOP}/r"`;

  test('may not be served to a guest', async () => {
    expect(await statusOf('ucp/scopes-enforced', history(200))).toBe('failed');
  });

  test.each([
    [401, 'identity_required', `Bearer realm="${SHOP}", resource_metadata="${SHOP}/r"`, 'passed'],
    [401, 'identity_required', undefined, 'failed'],
    [403, 'insufficient_scope', short(SCOPES.join(' ')), 'passed'],
    [403, 'insufficient_scope', short(SCOPES[1]), 'failed'],
  ])('that gets %i %s and the challenge %s has %s', async (status, code, challenge, expected) => {
    expect(await statusOf('ucp/identity-challenge', history(status, code, challenge))).toBe(expected);
  });
});

test.each([
  ['2026-01-23', 'inapplicable'],
  [VERSION, 'failed'],
])('a business of %s that exchanges a code without PKCE has the status %s', async (version, status) => {
  const redirect = 'https://platform.example/callback';
  const authorize = {
    protocol: 'oauth',
    operation: 'authorize',
    request: { method: 'GET', url: `${SHOP}/authorize?redirect_uri=${redirect}`, headers: {} },
    response: answer(302, {}, { location: `${redirect}?code=c` }),
  };
  const token = {
    protocol: 'oauth',
    operation: 'token',
    request: { method: 'POST', url: `${SHOP}/token`, headers: {}, body: `code=c&redirect_uri=${redirect}` },
    response: answer(200, { access_token: 't' }),
  };
  expect(await statusOf('ucp/oauth-code-bound', profile({ version }), authorize, token)).toBe(status);
});

test.each([
  ['eligibility_invalid', 'failed'],
  ['payment_failed', 'passed'],
])('a completion that fails with %s, after its claim was set aside, has %s', async (code, status) => {
  const context = { eligibility: ['example.club'] };
  const opened = checkout({ context, messages: [{ type: 'warning', code: 'eligibility_not_accepted' }] });
  const exchanges = [
    call({ operation: 'create_checkout', body: { context } }, 201, opened),
    call(
      { operation: 'complete_checkout', id: 'c1', body: {} },
      200,
      checkout({ messages: [{ type: 'error', code }] }),
    ),
  ];
  expect(await statusOf('ucp/unknown-claim-blocks-nothing', ...exchanges)).toBe(status);
});

test.each([
  ['another cart', 'cart-2', 'failed'],
  ['no cart', undefined, 'failed'],
  ['this cart', 'cart-1', 'inapplicable'],
])('a cart that is emptied as it is canceled, after an update to a checkout from %s', async (_, cart_id, status) => {
  const cart = (line_items) => checkout({ id: 'cart-1', line_items });
  const exchanges = [
    call({ operation: 'create_cart', body: {} }, 201, cart([{ item: { id: 'tea' }, quantity: 1 }])),
    call({ operation: 'create_checkout', body: { cart_id } }, 201, checkout()),
    call({ operation: 'update_checkout', id: 'c1', body: {} }, 200, checkout()),
    call({ operation: 'cancel_cart', id: 'cart-1' }, 200, cart([])),
  ];
  expect(await statusOf('ucp/cancel-returns-cart', ...exchanges)).toBe(status);
});

test.each([
  ['4111111111111111', 'warned'],
  ['4242424242424242', 'failed'],
])("the card number %s, where the config's is 4111…, has %s", async (number, status) => {
  const card = (number) => ({ credential: { type: 'card', number } });
  const body = { payment: { instruments: [card(number)] } };
  const completion = call({ operation: 'complete_checkout', id: 'c1', body }, 200, checkout());
  const trace = traceOf([completion], { published, testCards: [card('4111111111111111')] });
  expect(await statusIn(trace, 'ucp/raw-card-not-sent')).toBe(status);
});

describe('goods that are sold by weight', () => {
  const line = (unit, quantity, amount = 1949) => ({
    item: { id: 'nails', price: 1299, quantity_unit: unit && { unit, scale: 2, display_text: unit } },
    quantity,
    totals: [{ type: 'subtotal', amount }],
  });
  const august = (one, messages?) => checkout({ ucp: { version: '2026-08-25' }, line_items: [one], messages });
  const created = call({ operation: 'create_checkout', body: {} }, 201, august(line('KGM', 150)));
  const pounds = { operation: 'update_checkout', id: 'c1', body: { line_items: [line('LBR', 275)] } };
  const warning = { type: 'warning', code: 'converted', path: '$.line_items[0].quantity' };

  test.each([
    ['converted', august(line('KGM', 125), [warning]), 'passed'],
    ['refused', august(line('KGM', 150), [{ ...warning, type: 'error', severity: 'recoverable' }]), 'passed'],
    ['left as they were without a word', august(line('KGM', 150)), 'failed'],
    ['read as kilograms', august(line('KGM', 275)), 'failed'],
    ['echoed', august(line('LBR', 275)), 'failed'],
  ])('and asked for in pounds are %s', async (_, body, status) => {
    expect(await statusOf('ucp/other-unit-not-reinterpreted', created, call(pounds, 200, body))).toBe(status);
  });

  test.each([
    [1948, 'passed'],
    [1949, 'passed'],
    [1950, 'failed'],
  ])('may be rounded either way: %i for 1.5 kg at 1299 has %s', async (amount, status) => {
    const answered = call({ operation: 'create_checkout', body: {} }, 201, august(line('KGM', 150, amount)));
    expect(await statusOf('ucp/line-priced-by-whole-unit', answered)).toBe(status);
  });
});
