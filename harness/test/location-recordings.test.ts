import { expect, test } from 'vitest';
import { statusOn, ucpEntry, version } from './captured.ts';

const asked = (operation, request, locations, more) =>
  ucpEntry(`POST /locations/${operation}`, request, { ucp: { version }, locations, ...more });
const refusing = (code) => ({ messages: [{ type: 'error', code }] });
const geo = { latitude: 40, longitude: -74 };
const limited = (content, ...more) => ({ messages: [{ type: 'info', code: 'batch_limit_applied', content }, ...more] });
const unresolved = (index) => limited('Took 2, left 1.', { code: 'not_found', path: `$.ids[${index}]` });
const hours = [{ day: 'monday', opens: '09:00', closes: '17:00' }];

test.each([
  ['invalid_cursor', 'failed'],
  ['capabilities_incompatible', 'inapplicable'],
])('the error %s in the place of the next page has %s', async (code, status) => {
  const first = asked('search', {}, [{ id: 'a' }], { pagination: { has_next_page: true, cursor: 'k' } });
  const next = asked('search', { pagination: { cursor: 'k' } }, [], refusing(code));
  expect(await statusOn('cursor-advances', first, next)).toBe(status);
});

test.each([
  [refusing('radius_unsupported'), 'inapplicable'],
  [{}, 'failed'],
])('a lookup by distance that lacks a near location, and says %j, has %s', async (more, status) => {
  const lookup = asked('lookup', { ids: ['a'], distance: { center: geo, max: 1e7 } }, [], more);
  expect(await statusOn('matching-location-returned', asked('search', {}, [{ id: 'a', geo }]), lookup)).toBe(status);
});

test.each([
  [307, undefined, 'passed'],
  [400, { code: 'version_unsupported' }, 'passed'],
  [400, { code: 'conversion_failed' }, 'failed'],
  [200, { ucp: { version }, ...refusing('not_found') }, 'failed'],
])('a plain search that gets HTTP %s with %j has %s', async (status, body, expected) => {
  const search = ucpEntry('POST /locations/search', {}, body, { status });
  expect(await statusOn('location-request-served', asked('search', {}, []), search)).toBe(expected);
});

test.each([
  [{}, 'failed'],
  [{ items: ['a'] }, 'inapplicable'],
])('to refuse the filters %j has %s', async (filters, status) => {
  expect(await statusOn('location-request-served', asked('search', { filters }, [], refusing('unsupported')))).toBe(
    status,
  );
});

test.each([
  ['without its own id', 'failed', ['alias'], {}],
  ['with its own id', 'passed', ['alias', 'a'], {}],
  ['with its own id beyond the limit', 'passed', ['alias'], unresolved(1)],
  ['beside a path to an id beyond the limit', 'failed', ['alias'], unresolved(2)],
  ['by an id beyond a limit that comes second', 'failed', ['b'], limited('A size of 3 is over the limit of 1 by 2.')],
])('a location that is looked up %s has %s', async (_what, status, inputs, more) => {
  const found = [{ id: 'a', inputs: inputs.map((id) => ({ id })) }];
  const lookup = asked('lookup', { ids: ['alias', 'b', 'a'] }, found, more);
  expect(await statusOn('location-lookup-correlated', lookup)).toBe(status);
});

test.each([
  ['its hours without the closure', 'passed', { hours }],
  ['no schedule', 'failed', {}],
])('a location that was to be closed, and is returned for that day with %s, has %s', async (_what, status, shown) => {
  const exception_hours = [{ valid_from: '2026-05-18', valid_through: '2026-05-18' }];
  const earlier = asked('search', {}, [{ id: 'a', timezone: 'UTC', hours, exception_hours }]);
  const later = asked('search', { filters: { hours: { open_at: '2026-05-18T10:00:00Z' } } }, [{ id: 'a', ...shown }]);
  expect(await statusOn('locations-match-criteria', earlier, later)).toBe(status);
});
