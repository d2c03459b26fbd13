import { expect, test } from 'vitest';
import { checkout, create, entry, file, profile, read, SHOP, search, statusOn, ucpEntry, version } from './captured.ts';

const CHECKOUT = 'dev.ucp.shopping.checkout';
const moved = (url, location) => entry(`GET ${url}`, undefined, undefined, { status: 302, headers: { location } });
const wrapping = profile({
  capabilities: { 'example.shop.wrap': [{ version, schema: `${SHOP}/wrap.json`, extends: CHECKOUT }] },
});

test.each([
  ['a schema behind a redirect with a fragment', [wrapping, moved('/wrap.json', '/new#top'), file('/new', {})]],
  ['a profile behind one', [moved('/.well-known/ucp', '/new#top'), profile({}, '/new')]],
  [
    'a private address that was given with its default port',
    [profile({ supported_versions: { '2026-04-08': 'https://10.0.0.1:443/old' } }), file('https://10.0.0.1/old', {})],
  ],
])('a platform may not fetch %s', async (_what, entries) => {
  expect(await statusOn('rejected-entry-unused', entries)).toBe('failed');
});

test.each([
  [['string'], 'failed'],
  [['object', 'null'], 'passed'],
])("a vendor's field named ucp of the types %j has %s", async (type, status) => {
  const schema = file('/wrap.json', { $defs: { [CHECKOUT]: { allOf: [{ properties: { ucp: { type } } }] } } });
  expect(await statusOn('vendor-schema-usable', wrapping, schema)).toBe(status);
});

test.each([
  ['https://ucp.dev/wrap.json', 'failed'],
  ['wrap.json', 'failed'],
  [`${SHOP}/wrap.json`, 'passed'],
])("to use a vendor's extension with the schema %s has %s", async (schema, status) => {
  const capabilities = { 'example.shop.wrap': [{ version, schema, extends: CHECKOUT }] };
  expect(await statusOn('rejected-entry-unused', profile({ capabilities }), create({ wrap: true }))).toBe(status);
});

test("a vendor's extension of the checkout has no part in a search, whatever it is called", async () => {
  const name = 'example.shop.catalog.wrap';
  const capabilities = { [CHECKOUT]: [{ version }], [name]: [{ version, extends: CHECKOUT }] };
  const search = ucpEntry('POST /catalog/search', {}, { ucp: { version, capabilities: { [name]: [{ version }] } } });
  expect(await statusOn('capabilities-negotiated', profile({ capabilities }), search)).toBe('failed');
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
