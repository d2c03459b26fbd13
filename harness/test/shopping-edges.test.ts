import { expect, test } from 'vitest';
import { entry, PLATFORM, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const ucp = { version };
const checkout = (more) => ({ ucp, id: 'c', status: 'incomplete', currency: 'USD', ...more });
const read = (more) => ucpEntry('GET /checkout-sessions/c', undefined, checkout(more));
const search = (sent, ...products) => ucpEntry('POST /catalog/search', sent, { ucp, products });
const order = (more, options) => ucpEntry('GET /orders/o', undefined, { ucp, id: 'o', ...more }, options);
const profile = (url, capabilities) => entry(`GET ${url}`, undefined, { ucp: { version, capabilities } });

test.each([
  [{ colours: [] }, 'failed'],
  [{ ucp }, 'failed'],
  [{ colours: ['red'] }, 'passed'],
])('the search %j has %s', async (sent, status) => {
  expect(await statusOn('search-has-input', search(sent))).toBe(status);
});

test('an empty map of Actions does not excuse a lookup that misses a listed id', async () => {
  const missed = ucpEntry('POST /catalog/lookup', { ids: ['tea'] }, { ucp, products: [], actions: {} });
  expect(await statusOn('listed-ids-resolve', search({ query: 'tea' }, { id: 'tea' }), missed)).toBe('failed');
});

test('a negative total does not make up for a positive one in a refund', async () => {
  const totals = [-5, 5].map((amount) => ({ type: 'total', amount }));
  expect(await statusOn('refunds-negative', order({ adjustments: [{ type: 'refund', totals }] }))).toBe('failed');
});

test.each([
  ['an order under HTTP 401', 'warned', [{ id: 'l' }], { status: 401 }],
  ['an order for an empty Authorization', 'warned', [{ id: 'l' }], { asked: { authorization: '' } }],
  ['a bare HTTP 401', 'passed', undefined, { status: 401 }],
])('without a credential, %s has %s', async (_what, status, lines, options) => {
  const known = order({}, { asked: { authorization: 'Bearer a' } });
  expect(await statusOn('order-needs-authentication', known, order({ line_items: lines }, options))).toBe(status);
});

test('an order that a create places awaits its webhook', async () => {
  const orders = { 'dev.ucp.shopping.order': [{ version, config: { webhook_url: 'https://platform.example/hook' } }] };
  const placed = ucpEntry('POST /checkout-sessions', {}, checkout({ status: 'completed', order: { id: 'o' } }));
  const profiles = ['/.well-known/ucp', PLATFORM].map((url) => profile(url, orders));
  expect(await statusOn('order-announced', profiles, placed)).toBe('untested');
});

test.each([
  ['Only $1200', 120_000, 'warned'],
  ['Only $5.5', 550, 'warned'],
  ['Free above $1,200', 120, 'passed'],
])('the description "%s" of an option for %i cents has %s', async (plain, amount, status) => {
  const options = [{ title: 'Post', description: { plain }, totals: [{ type: 'total', amount }] }];
  const offered = read({ fulfillment: { methods: [{ groups: [{ options }] }] } });
  expect(await statusOn('option-description-adds', offered)).toBe(status);
});

test('a checkout may not disown an advertised store behind another error, or in upper case', async () => {
  const pickup = (method) => ({ fulfillment: { methods: [{ type: 'pickup', ...method }] } });
  const listed = search({ query: 'tea' }, { variants: [{ id: 'tea', ...pickup({ location: 'soho' }) }] });
  const sent = { line_items: [{ item: { id: 'tea' } }], ...pickup({ selected_destination_id: 'soho' }) };
  const messages = ['missing_destination', 'UNKNOWN_LOCATION'].map((code) => ({ type: 'error', code }));
  const refused = ucpEntry('POST /checkout-sessions', sent, checkout({ messages }));
  expect(await statusOn('named-destination-kept', listed, refused)).toBe('failed');
});

test.each([null, ''])('the phone number %j is not the data that a consent needs', async (number) => {
  const asked = read({ messages: [{ type: 'warning', code: 'missing_consent_data', path: '$.buyer.phone_number' }] });
  const done = checkout({ status: 'completed', buyer: { phone_number: number } });
  const completed = ucpEntry('POST /checkout-sessions/c/complete', {}, done);
  expect(await statusOn('consent-data-awaited', asked, completed)).toBe('failed');
});

test("a membership may not hold the buyer's email in another case", async () => {
  const shown = read({ buyer: { email: 'Jo@shop.example' }, loyalty: { 'com.club': { name: 'jo@shop.example' } } });
  expect(await statusOn('member-id-masked', shown)).toBe('failed');
});

test.each([
  ['continue_to=https://other.example/セール', encodeURI('/セール'), 'failed'],
  ['continue_to=https://other.example/sale', encodeURI('/カート'), 'passed'],
  ['token=ab+cd', '/cart?t=ab+cd', 'failed'],
])('a link with %s that leads to %s has %s', async (query, location, status) => {
  const links = { 'dev.ucp.shopping.permalink': [{ version, config: { endpoint: `${SHOP}/buy` } }] };
  const visit = entry(`GET /buy/tea:1?${query}`, undefined, undefined, { status: 303, headers: { location } });
  expect(await statusOn('permalink-destination-safe', profile('/.well-known/ucp', links), visit)).toBe(status);
});
