import { expect, test } from 'vitest';
import { statusIn } from '../../../test/traces.ts';
import { recordedTrace } from '../../features/recording/recorded-trace.ts';
import { CATALOGUE } from '../../setup/catalogue.ts';

const SHOP = 'https://shop.example';
const version = '2026-08-25';
const [SPLIT, TERMS, BANK] = ['split_payments', 'terms', 'authentication'].map(
  (one) => `dev.ucp.common.payment.${one}`,
);
const CHALLENGE = 'dev.ucp.common.payment.three_ds_challenge';
const AGENT = { 'ucp-agent': 'profile="https://platform.example/profile.json"' };

const http = (method, url, sent, answer, { status = 200, headers = {}, asked = AGENT } = {}) => ({
  request: {
    method,
    url: new URL(url, SHOP).href,
    headers: asked,
    body: typeof sent === 'string' ? sent : JSON.stringify(sent),
  },
  response: { status, headers, body: JSON.stringify(answer) ?? '' },
});
const profile = (capabilities) => http('GET', '/.well-known/ucp', undefined, { ucp: { version, capabilities } });
const checkout = (extension, members) => ({
  ucp: {
    version,
    capabilities: { [extension]: [{ version }] },
    payment_handlers: { 'com.example.pay': [{ id: 'pay' }] },
  },
  ...{ id: 'c1', status: 'ready_for_complete', totals: [{ type: 'total', amount: 5000 }], ...members },
});
const create = (answer, sent = {}) => http('POST', '/checkout-sessions', sent, answer);
const complete = (instruments, answer) =>
  http('POST', '/checkout-sessions/c1/complete', { payment: { instruments } }, answer);

/** The status of one check on a recording, in which nothing is marked as a probe. */
function statusOf(id, ...exchanges) {
  const captured = exchanges.map((one, index) => ({ ...one, at: 1e12 + 10 * index, durationMs: 1, incomplete: false }));
  return statusIn(recordedTrace(captured, CATALOGUE).trace, `ucp/${id}`);
}

const [gift, card] = ['gift_card', 'card'].map((type) => ({ id: type, handler_id: 'pay', type }));

test.each([
  [undefined, [1000, 4000], 'passed'],
  [undefined, [0, 5000], 'passed'],
  [undefined, [1000, 5000], 'failed'],
  [500, [1000, 4000], 'failed'],
])('a gift card that is to pay %s, with the amounts %j, has %s', async (amount, paid, status) => {
  const instruments = [gift, card].map((one, index) => ({ ...one, amount: paid[index] }));
  const answer = checkout(SPLIT, { status: 'completed', payment: { instruments } });
  expect(await statusOf('split-amounts-reported', complete([{ ...gift, amount }, card], answer))).toBe(status);
});

test.each([
  ['payment_failed', '$.payment.instruments[1]', 'passed'],
  ['payment_failed', undefined, 'failed'],
  ['card_declined', '$.payment.instruments[1]', 'failed'],
])('a split that fails with %s at %s has %s', async (code, path, status) => {
  const answer = checkout(SPLIT, { status: 'incomplete', messages: [{ type: 'error', code, path }] });
  expect(await statusOf('failed-split-undone', complete([gift, card], answer))).toBe(status);
});

test('a gift card that pays although an open card stands before it is a warning', async () => {
  const instruments = [
    { ...card, amount: 4000 },
    { ...gift, amount: 1000 },
  ];
  const answer = checkout(SPLIT, { status: 'completed', payment: { instruments } });
  expect(await statusOf('split-amounts-reported', complete([card, gift], answer))).toBe('warned');
});

test('two instruments without split payments are the fault of both sides', async () => {
  const paid = complete([gift, card], checkout('dev.ucp.shopping.checkout', { status: 'completed' }));
  for (const id of ['one-instrument', 'one-instrument-sent']) expect(await statusOf(id, paid)).toBe('failed');
});

test.each([
  ['2026-09-01T15:00:09Z', 'passed'],
  ['2026-08-01T15:00:00Z', 'failed'],
])('a due date of September 1 that silently becomes %s has %s', async (later, status) => {
  const due = (due_at) =>
    checkout(TERMS, {
      payment: { selected_term_id: 't', terms: [{ id: 't', schedules: [{ type: 'deferred', amount: 5000, due_at }] }] },
    });
  const read = http('GET', '/checkout-sessions/c1', undefined, due(later));
  expect(await statusOf('payment-term-change-warned', create(due('2026-09-01T15:00:00Z')), read)).toBe(status);
});

test.each([
  [['GET'], 'passed'],
  [['GET', 'POST'], 'passed'],
  [['GET', 'GET'], 'failed'],
  [['POST'], 'failed'],
])("to ask for the bank's surface with %j has %s", async (methods, status) => {
  const url = 'https://bank.example/3ds/1';
  const actions = { [CHALLENGE]: [{ id: 'a1', config: { payment_instrument_id: 'card', url } }] };
  const pending = complete(
    [card],
    checkout(BANK, { status: 'complete_in_progress', payment: { instruments: [card] }, actions }),
  );
  const loads = methods.map((method) => http(method, url, undefined, undefined, { asked: {} }));
  expect(await statusOf('authentication-surface-loaded-safely', pending, ...loads)).toBe(status);
});

test.each([
  [{ id: 'membership_1', display_id: '****5678' }, 'passed'],
  [{ id: '601234565678', display_id: '****5678' }, 'failed'],
  [{ id: '601234565678', display_id: 'XXXX5678' }, 'failed'],
  [{ id: 'member_5678', display_id: '****5678' }, 'passed'],
  [{ id: 'm', display_id: 'ann@example.com' }, 'failed'],
  [{ id: 'm', member_number: '601234565678' }, 'failed'],
])('the membership %j has %s', async (membership, status) => {
  expect(
    await statusOf('member-id-masked', create(checkout('x', { loyalty: { 'com.example.club': membership } }))),
  ).toBe(status);
});

test.each([
  [{}, 'passed'],
  [{ phone_number: '+12025550143' }, 'failed'],
])("a guest's checkout that adds %j to the buyer has %s", async (added, status) => {
  const buyer = { email: 'ann@example.com' };
  expect(
    await statusOf('stored-data-needs-buyer', create(checkout('x', { buyer: { ...buyer, ...added } }), { buyer })),
  ).toBe(status);
});

test.each([
  ['Processed the first 2 of 3 distinct identifiers; 1 identifier was not processed.', ['a', 'b'], 'passed'],
  ['Processed the first 2 of 3 distinct identifiers; 1 identifier was not processed.', ['a', 'c'], 'failed'],
  ['A maximum of 1 applies, so 2 were left out.', ['a', 'b'], 'failed'],
  ['The limit is 2.', ['a', 'b'], 'failed'],
])('a lookup that says %j and returns %j has %s', async (content, ids, status) => {
  const locations = ids.map((id) => ({ id, inputs: [{ id }] }));
  const answer = { ucp: { version }, locations, messages: [{ type: 'info', code: 'batch_limit_applied', content }] };
  expect(
    await statusOf('location-lookup-correlated', http('POST', '/locations/lookup', { ids: ['a', 'b', 'c'] }, answer)),
  ).toBe(status);
});

test.each([
  ['/mcp', ['search_catalog', 'search_locations'], 'passed'],
  ['/mcp', ['search_catalog'], 'failed'],
  ['/stores', ['search_locations'], 'passed'],
  ['/stores', [], 'failed'],
])('where locations are served at %s, a list of %j there has %s', async (path, names, status) => {
  const at = (one) => [{ transport: 'mcp', endpoint: SHOP + one }];
  const services = { 'dev.ucp.shopping': at('/mcp'), 'dev.ucp.common': at(path) };
  const capabilities = { 'dev.ucp.shopping.catalog.search': [], 'dev.ucp.common.location.search': [] };
  const offer = http('GET', '/.well-known/ucp', undefined, { ucp: { version, services, capabilities } });
  const [rpc, tools] = [{ jsonrpc: '2.0', id: 1 }, names.map((name) => ({ name }))];
  const list = http('POST', path, { ...rpc, method: 'tools/list' }, { ...rpc, result: { tools } }, { asked: {} });
  expect(await statusOf('mcp-tools-offered', offer, list)).toBe(status);
});

test.each([404, 405])("HTTP %s for an advertised search is found without the platform's profile", async (status) => {
  const offer = profile({ 'dev.ucp.shopping.catalog.search': [{ version }] });
  const search = http('POST', '/catalog/search', { query: 'tea' }, undefined, { status });
  expect(await statusOf('operations-served', offer, search)).toBe('failed');
});

const shift = (valid_from, valid_through, opens?) => ({ valid_from, valid_through, opens, closes: opens && '23:00' });

test.each([
  [[shift('2026-12-24', '2026-12-26', '10:00'), shift('2026-12-24', '2026-12-26', '16:00')], 'passed'],
  [[shift('2026-12-24', '2026-12-26', '10:00'), shift('2026-12-24', '2026-12-26')], 'failed'],
  [[shift('2026-12-25', '2026-12-25'), shift('2026-12-24', '2026-12-26')], 'failed'],
  [[shift('2026-12-26', '2026-12-24')], 'failed'],
])('the exceptions %j have %s', async (exception_hours, status) => {
  const answer = { ucp: { version }, locations: [{ id: 'a', timezone: 'America/New_York', exception_hours }] };
  expect(await statusOf('location-hours-valid', http('POST', '/locations/search', {}, answer))).toBe(status);
});

const LINKS = profile({ 'dev.ucp.shopping.permalink': [{ version, config: { endpoint: `${SHOP}/buy` } }] });
const visit = (link, location) =>
  http('GET', `/buy/${link}`, undefined, undefined, { status: 303, headers: { location }, asked: {} });

test.each([
  [
    'destination-safe',
    'tea:1?continue_to=/spring&utm_source=mail&access_token=secret',
    '/spring?utm_source=mail',
    'passed',
  ],
  ['destination-safe', 'tea:1?access_token=secret', '/cart?access_token=secret', 'failed'],
  ['destination-safe', 'tea:1?continue_to=https://other.example/', 'https://other.example/', 'failed'],
  ['destination-safe', 'tea:1?continue_to=/.//other.example', '//other.example', 'failed'],
  ['destination-safe', 'tea:1?continue_to=//other.example', 'https://checkout.shop.example/session/chk_1', 'passed'],
  ['read-as-written', '~dGVh=:1', '/checkout/chk_1', 'failed'],
  ['read-as-written', '~dGVh=:1', '/cart', 'passed'],
  ['read-as-written', 'tea:1?continue_to=/a&continue_to=/b', '/b', 'failed'],
  ['read-as-written', 'tea:1?continue_to=/a&continue_to=/cart', '/cart', 'passed'],
  ['read-as-written', 'tea:1?tag=&tag=b', '/cart', 'passed'],
  ['read-as-written', 'tea:1', '/orders/123/edit', 'warned'],
  ['destination-safe', 'tea:1?continue_to=/two%0Alines', '/twolines/../two', 'failed'],
  ['well-formed', 'tea:1?currency=USD&/currency=EUR', '/cart', 'failed'],
  ['well-formed', 'tea:1?accessToken=a', '/cart', 'failed'],
  ['well-formed', 'tea:1?payment[token]=a', '/cart', 'failed'],
  ['well-formed', 'tea:1?ga_session_id=1&tag=a&tag=b', '/cart', 'passed'],
  ['well-formed', 'gid%3A%2F%2Ftea:1', '/cart', 'failed'],
  ['well-formed', 'tea:1?buyer/email=a&/buyer/email=b', '/cart', 'failed'],
  ['well-formed', 'tea:3,~dGVh:2?discounts/codes/0=A&discounts/codes/1=B', '/cart', 'passed'],
])('for %s, the link %s that leads to %s has %s', async (id, link, location, status) => {
  expect(await statusOf(`permalink-${id}`, LINKS, visit(link, location))).toBe(status);
});

test.each([
  ['tea:1', 302, 'failed'],
  ['tea:0', 302, 'warned'],
  ['tea:0', 301, 'failed'],
])('the link %s that gets HTTP %s has %s', async (link, status, expected) => {
  const load = http('GET', `/buy/${link}`, undefined, undefined, { status, headers: { location: '/' }, asked: {} });
  expect(await statusOf('permalink-redirects', LINKS, load)).toBe(expected);
});

test('a deeper page below the endpoint is no permalink', async () => {
  const page = http('GET', '/buy/checkout/c1', undefined, undefined, { asked: {} });
  expect(await statusOf('permalink-well-formed', LINKS, visit('tea:1', '/buy/checkout/c1'), page)).toBe('passed');
});

test.each([
  ['search', 'postal_code_not_found', 'passed'],
  ['search', 'request_too_large', 'passed'],
  ['search', 'not_found', 'failed'],
  ['lookup', 'request_too_large', 'failed'],
])('to refuse a %s for a target with %s has %s', async (operation, code, status) => {
  const asked = { ids: ['a'], serves: { address: { postal_code: '0' } } };
  const served = http('POST', '/locations/search', {}, { ucp: { version }, locations: [] });
  const refused = http('POST', `/locations/${operation}`, asked, { code }, { status: 400 });
  expect(await statusOf('location-request-served', served, refused)).toBe(status);
});

test('a request for locations without a profile is found also if it gets 401', async () => {
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'search_locations', arguments: {} } };
  const search = http('POST', '/mcp', call, {}, { status: 401, asked: {} });
  expect(await statusOf('location-request-names-platform', search)).toBe('failed');
});

const line = (id, price, quantity = 1) => ({ item: { id, price }, quantity });

test.each([
  ['tea:1?line_items/0/item/price=7', [line('tea', 500)], 'passed'],
  ['tea:1?line_items/0/item/price=7', [line('tea', 7)], 'warned'],
  ['tea:1?line_items/0/quantity=1&line_items/0/quantity=5', [line('tea', 500)], 'passed'],
  ['tea:1,~Y3Vw=:1', [line('tea', 500)], 'passed'],
  ['tea:1,~Y3Vw=:1', [line('tea', 500), line('cup', 900)], 'failed'],
])('the link %s that leads to the lines %j has %s', async (link, line_items, status) => {
  const read = http('GET', '/checkout-sessions/c1', undefined, checkout('x', { line_items }));
  expect(await statusOf('permalink-read-as-written', LINKS, visit(link, '/checkout/c1'), read)).toBe(status);
});

test.each([
  ['line_items/0/item/price=500', 500, 'passed'],
  ['line_items/0/item/price=7', 7, 'failed'],
  ['totals/0/amount=5000', 500, 'passed'],
  ['totals/0/amount=5000', 600, 'warned'],
])('the query %s for ten teas that are listed at 500 and sold at %s has %s', async (query, price, status) => {
  const products = [{ id: 'teas', variants: [{ id: 'tea', price: { amount: 500 } }] }];
  const search = http('POST', '/catalog/search', { query: 'tea' }, { ucp: { version }, products });
  const read = http('GET', '/checkout-sessions/c1', undefined, checkout('x', { line_items: [line('tea', price, 10)] }));
  const load = visit(`tea:10?${query}`, '/checkout/c1');
  expect(await statusOf('permalink-read-as-written', LINKS, search, load, read)).toBe(status);
});

test('to serve get_product without an id is a warning', async () => {
  const served = http('POST', '/catalog/product', {}, { ucp: { version }, product: { id: 'tea' } });
  expect(await statusOf('invalid-request-refused', served)).toBe('warned');
});

test('a schedule is judged also without a timezone', async () => {
  const answer = { ucp: { version }, locations: [{ id: 'a', exception_hours: [shift('2026-12-26', '2026-12-24')] }] };
  expect(await statusOf('location-hours-valid', http('POST', '/locations/search', {}, answer))).toBe('failed');
});

test('HTTP 404 for an advertised search of locations is found without any other call', async () => {
  const offer = profile({ 'dev.ucp.common.location.search': [{ version }] });
  const search = http('POST', '/locations/search', {}, undefined, { status: 404 });
  expect(await statusOf('location-request-served', offer, search)).toBe('failed');
});

test.each([
  ['version-named', `?ep_version=${version}`, '', 'passed'],
  ['version-named', '?ep_version=2026-04-08', '', 'failed'],
  ['version-named', '?ep_color_scheme=dark', '', 'failed'],
  ['version-named', '', '', 'failed'],
  ['ancestors-limited', `?ep_version=${version}`, 'frame-ancestors https://host.example', 'passed'],
  ['ancestors-limited', `?ep_version=${version}`, 'frame-ancestors https:', 'failed'],
  ['ancestors-limited', `?ep_version=${version}`, '', 'failed'],
])('for %s, a cart that is framed with %j and has the policy %j has %s', async (id, query, policy, status) => {
  const services = { 'dev.ucp.shopping': [{ transport: 'embedded', config: { delegate: [] } }] };
  const cart = http('POST', '/carts', {}, { ucp: { version, services }, id: 'k1', continue_url: `${SHOP}/cart/k1` });
  // As PHP writes JSON.
  cart.response.body = cart.response.body.replaceAll('/', '\\/');
  const [asked, headers] = [{ 'sec-fetch-dest': 'iframe' }, { 'content-security-policy': policy }];
  const page = http('GET', `/cart/k1${query}`, undefined, undefined, { asked, headers });
  expect(await statusOf(`embedded-${id}`, cart, page)).toBe(status);
});

const [CANADA, MEMBER] = [{ address_country: 'CA' }, { eligibility: ['com.example.club'] }];

test.each([
  [CANADA, CANADA, 'failed'],
  [CANADA, undefined, 'warned'],
  [undefined, CANADA, 'inapplicable'],
  [MEMBER, undefined, 'inapplicable'],
])('to miss a product of the context %j in %j has %s', async (listed, context, status) => {
  const answer = (...products) => ({ ucp: { version }, products });
  const search = http('POST', '/catalog/search', { query: 'tea', context: listed }, answer({ id: 'tea' }));
  const lookup = http('POST', '/catalog/lookup', { ids: ['tea'], context }, answer());
  expect(await statusOf('listed-ids-resolve', search, lookup)).toBe(status);
});

test.each([
  ['Asia/Kolkata', 'passed'],
  ['UTC', 'passed'],
  ['PST', 'failed'],
  ['America/new_york', 'failed'],
])('the timezone %s has %s', async (timezone, status) => {
  const answer = { ucp: { version }, locations: [{ id: 'a', timezone }] };
  expect(await statusOf('location-hours-valid', http('POST', '/locations/search', {}, answer))).toBe(status);
});

test.each([
  [{}, 'passed'],
  [{ aud: [SHOP] }, 'failed'],
  [{ iss: 'https://other.example' }, 'failed'],
  [{ jti: undefined }, 'failed'],
  [{ email: undefined }, 'failed'],
  [{ exp: 1e9 - 600 }, 'failed'],
])('to take a grant with %j has %s', async (changed, status) => {
  const iss = 'https://login.example/';
  const providers = { 'example.login': [{ type: 'oauth2', auth_url: iss, required_claims: ['email'] }] };
  const claims = { iss, aud: SHOP, sub: 'ann', email: 'ann@example.com', jti: '1', exp: 1e9 + 60, ...changed };
  const assertion = [{ alg: 'ES256' }, claims, 'signed']
    .map((one) => Buffer.from(JSON.stringify(one)).toString('base64url'))
    .join('.');
  const form = String(new URLSearchParams({ grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion }));
  const token = http(
    'POST',
    '/token',
    form,
    { access_token: 't' },
    { asked: { 'content-type': 'application/x-www-form-urlencoded' } },
  );
  const offer = profile({ 'dev.ucp.common.identity_linking': [{ version, config: { providers } }] });
  expect(await statusOf('jwt-grant-validated', offer, token)).toBe(status);
});
