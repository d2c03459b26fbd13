import { expect, test } from 'vitest';
import { entry, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const ucp = { version };
const error = (code, severity) => ({ type: 'error', code, severity });

test.each([
  ['behind another message', 'failed', [{ type: 'info', code: 'note' }, error('not_found', 'unrecoverable')]],
  ['that is itself recoverable', 'passed', [error('not_found', 'recoverable'), error('other', 'unrecoverable')]],
])('to ask again after a not_found %s has %s', async (_what, status, messages) => {
  const asked = ucpEntry('POST /catalog/product', { id: 'tea' }, { ucp: { version, status: 'error' }, messages });
  expect(await statusOn('unresolved-id-not-retried', asked, asked)).toBe(status);
});

test.each([
  ['tea', 'failed'],
  ['cup', 'passed'],
])('where two searches give the same cursor, a second page of tea with %s has %s', async (id, status) => {
  const pagination = { has_next_page: true, cursor: '2' };
  const first = (query) => ucpEntry('POST /catalog/search', { query }, { ucp, products: [{ id: query }], pagination });
  const next = { query: 'tea', pagination: { cursor: '2' } };
  const second = ucpEntry('POST /catalog/search', next, { ucp, products: [{ id }] });
  expect(await statusOn('cursor-advances', first('tea'), first('cup'), second)).toBe(status);
});

test('a wrong label in selected is found beside the right one', async () => {
  const [blue, red] = ['blue', 'red'].map((label) => ({ name: 'Colour', label }));
  const product = { selected: [blue, red], variants: [{ id: 'cup', options: [red] }] };
  const asked = ucpEntry('POST /catalog/product', { id: 'cup' }, { ucp, product });
  expect(await statusOn('featured-variant-is-selected', asked)).toBe('failed');
});

test.each([
  ['continue_to=https:other.example', 'https://other.example', 'failed'],
  ['continue_to=https:other.example', '/cart', 'passed'],
  ['token=abc%2Fdefghi', '/login?next=%2Fbuy%2Ftea%3A1%3Ftoken%3Dabc%252Fdefghi', 'failed'],
  ['token=abc%2Fdefghi', '/login?next=%2Fbuy%2Ftea%3A1', 'passed'],
])('a link with %s that leads to %s has %s', async (query, location, status) => {
  const capabilities = { 'dev.ucp.shopping.permalink': [{ version, config: { endpoint: `${SHOP}/buy` } }] };
  const profile = entry('GET /.well-known/ucp', undefined, { ucp: { version, capabilities } });
  const visit = entry(`GET /buy/tea:1?${query}`, undefined, undefined, { status: 303, headers: { location } });
  expect(await statusOn('permalink-destination-safe', profile, visit)).toBe(status);
});
