import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { expect, test } from 'vitest';
import { answer, statusIn, traceOf } from '../../../test/traces.ts';

const [JANUARY, APRIL, AUGUST] = ['2026-01-11', '2026-04-08', '2026-08-25'];

/** The status of one check over answers, each given as its operation and body. */
function statusOf(id, ...answers) {
  const exchanges = answers.map(([operation, body]) => {
    const method = operation === 'profile' ? 'GET' : 'POST';
    const request = { method, url: 'https://shop.example/', headers: {}, body: '{}' };
    return { operation, request, response: answer(200, body) };
  });
  return statusIn(traceOf(exchanges), id);
}

test.each([
  [APRIL, 'failed'],
  [AUGUST, 'inapplicable'],
])('in %s, a default page of twenty has %s', async (version, status) => {
  const page = { ucp: { version }, products: Array.from({ length: 20 }, (_, id) => ({ id })) };
  expect(await statusOf('ucp/page-within-limit', ['search_catalog', page])).toBe(status);
});

test.each([
  [160, 'passed'],
  [2, 'failed'],
])('50.00 m for 8000, at %i a metre, has %s', async (amount, status) => {
  const unit_price = { amount, measure: { value: 5000, unit: 'MTR', scale: 2 }, reference: { value: 1, unit: 'MTR' } };
  const page = { ucp: { version: AUGUST }, products: [{ variants: [{ price: { amount: 8000 }, unit_price }] }] };
  expect(await statusOf('ucp/unit-price-computed', ['search_catalog', page])).toBe(status);
});

test.each([
  [AUGUST, 'com.tea-shop.3d:read', 'passed'],
  [AUGUST, 'com.tea-shop.gifts:read-all', 'failed'],
  [AUGUST, 'com.tea-shop.gifts', 'failed'],
  [APRIL, 'com.tea-shop.gifts:read', 'failed'],
])('in %s, the scope %s has %s', async (version, scope, status) => {
  const capabilities = { 'dev.ucp.common.identity_linking': [{ version, config: { scopes: { [scope]: {} } } }] };
  expect(await statusOf('ucp/scope-names-well-formed', ['profile', { ucp: { version, capabilities } }])).toBe(status);
});

test.each([
  ['dev.ucp.common.loyalty', 'passed'],
  ['dev.ucp.shopping.permalink', 'passed'],
  ['dev.ucp.common.payment.terms', 'warned'],
])('%s in a profile of April has %s', async (name, status) => {
  const ucp = { version: APRIL, capabilities: { [name]: [{ version: APRIL }] } };
  expect(await statusOf('ucp/namespace-reserved', ['profile', { ucp }])).toBe(status);
});

test('the media that April gained later are no flaw', async () => {
  const url = 'https://shop.example/tea';
  const media = [{ type: 'external_video', url, name: 'Brewing', duration: 30, preview: { url }, sources: [{ url }] }];
  const price = { amount: 500, currency: 'USD' };
  const listing = { id: 'tea', title: 'Tea', description: { plain: 'Tea' }, media };
  const product = { ...listing, price_range: { min: price, max: price }, variants: [{ ...listing, price }] };
  for (const id of ['ucp/response-schema', 'ucp/member-names'])
    expect(await statusOf(id, ['search_catalog', { ucp: { version: APRIL }, products: [product] }])).toBe('passed');
});

test.each([
  [APRIL, 'failed'],
  [AUGUST, 'passed'],
])('in %s, a failed claim that takes its discount away has %s', async (version, status) => {
  const checkout = (amount, messages) => ({
    ucp: { version },
    id: 'c1',
    totals: [{ type: 'total', amount }],
    messages,
  });
  const error = { type: 'error', code: 'eligibility_invalid', severity: 'recoverable' };
  const answers = [
    ['create_checkout', checkout(900, [])],
    ['complete_checkout', checkout(1000, [error])],
  ];
  expect(await statusOf('ucp/unproven-claim-only-reported', ...answers)).toBe(status);
});

test.each([
  [JANUARY, [], 'failed'],
  [JANUARY, [{ name: CAPABILITY.checkout, version: JANUARY }], 'passed'],
  ['2026-01-23', {}, 'warned'],
])('in %s, a checkout with the capabilities %j has %s', async (version, capabilities, status) => {
  const checkout = { ucp: { version, capabilities }, id: 'c1' };
  expect(await statusOf('ucp/active-capability-listed', ['create_checkout', checkout])).toBe(status);
});
