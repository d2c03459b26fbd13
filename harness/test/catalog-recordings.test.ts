import { expect, test } from 'vitest';
import { search, statusOn, ucp, ucpEntry, version } from './captured.ts';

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
