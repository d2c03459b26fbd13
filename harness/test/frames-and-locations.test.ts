import { expect, test } from 'vitest';
import { entry, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const checkout = (id, more) =>
  ucpEntry(`GET /checkout-sessions/${id}`, undefined, { id, status: 'incomplete', ...more });

test.each([
  ['a', 'passed'],
  ['b', 'failed'],
])('of two checkouts on one page, the frame of %s in the release of the first has %s', async (id, status) => {
  const given = Object.entries({ a: version, b: '2026-04-08' }).map(([one, dated]) =>
    checkout(one, { ucp: { version: dated }, continue_url: `${SHOP}/pay?id=${one}` }),
  );
  const load = entry(`GET /pay?ec_version=${version}&id=${id}`, undefined, '');
  expect(await statusOn('embedded-version-named', given, load)).toBe(status);
});

const framed = (url, more) => entry(`GET ${url}`, undefined, '', { asked: { 'sec-fetch-dest': 'iframe' }, ...more });
const embeddable = (continue_url) =>
  checkout('a', { ucp: { version, services: { 'dev.ucp.shopping': [{ transport: 'embedded' }] } }, continue_url });

test.each([
  [{ status: 302, headers: { location: '/pay' } }, 'passed'],
  [{}, 'failed'],
])('a load without a version, after one that was answered with %j, has %s', async (answer, status) => {
  const loads = [framed(`/pay?ec_version=${version}`, answer), framed('/pay')];
  expect(await statusOn('embedded-version-named', embeddable(`${SHOP}/pay`), loads)).toBe(status);
});

test('a frame is known by a continue_url without a path', async () => {
  const loaded = [embeddable('https://pay.example?id=a'), framed('https://pay.example/?id=a')];
  expect(await statusOn('embedded-version-named', loaded)).toBe('failed');
});

test('a second embedded binding has to list its delegations too', async () => {
  const bindings = [{ transport: 'embedded', config: { delegate: [] } }, { transport: 'embedded' }];
  const given = checkout('a', { ucp: { version, services: { 'dev.ucp.shopping': bindings } } });
  expect(await statusOn('embedded-delegations-listed', given)).toBe('failed');
});

const asked = (operation, request, locations, more) =>
  ucpEntry(`POST /locations/${operation}`, request, { ucp: { version }, locations, ...more });
const refusing = (code) => ({ messages: [{ type: 'error', code }] });
const geo = { latitude: 40, longitude: -74 };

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

const limited = (content, ...more) => ({ messages: [{ type: 'info', code: 'batch_limit_applied', content }, ...more] });
const unresolved = (index) => limited('Took 2, left 1.', { code: 'not_found', path: `$.ids[${index}]` });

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

const hours = [{ day: 'monday', opens: '09:00', closes: '17:00' }];

test.each([
  ['its hours without the closure', 'passed', { hours }],
  ['no schedule', 'failed', {}],
])('a location that was to be closed, and is returned for that day with %s, has %s', async (_what, status, shown) => {
  const exception_hours = [{ valid_from: '2026-05-18', valid_through: '2026-05-18' }];
  const earlier = asked('search', {}, [{ id: 'a', timezone: 'UTC', hours, exception_hours }]);
  const later = asked('search', { filters: { hours: { open_at: '2026-05-18T10:00:00Z' } } }, [{ id: 'a', ...shown }]);
  expect(await statusOn('locations-match-criteria', earlier, later)).toBe(status);
});

test.each([
  ['search_locations', 'passed'],
  ['find_stores', 'failed'],
])('an MCP endpoint without a path whose tool is %s has %s', async (name, status) => {
  const services = { 'dev.ucp.common': [{ transport: 'mcp', endpoint: 'https://mcp.example' }] };
  const capabilities = { 'dev.ucp.common.location.search': [{ version }] };
  const profile = entry('GET /.well-known/ucp', undefined, { ucp: { version, services, capabilities } });
  const rpc = { jsonrpc: '2.0', id: 1 };
  const list = entry(
    'POST https://mcp.example/',
    { ...rpc, method: 'tools/list' },
    { ...rpc, result: { tools: [{ name }] } },
  );
  expect(await statusOn('mcp-tools-offered', profile, list)).toBe(status);
});
