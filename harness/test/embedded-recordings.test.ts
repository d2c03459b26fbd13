import { expect, test } from 'vitest';
import { entry, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const readOf = (id, more) => ucpEntry(`GET /checkout-sessions/${id}`, undefined, { id, status: 'incomplete', ...more });
const framed = (url, more) => entry(`GET ${url}`, undefined, '', { asked: { 'sec-fetch-dest': 'iframe' }, ...more });
const embeddable = (continue_url) =>
  readOf('a', { ucp: { version, services: { 'dev.ucp.shopping': [{ transport: 'embedded' }] } }, continue_url });

test.each([
  ['https://*.xn--p1ai', 'failed'],
  ['https://*.host.xn--p1ai', 'passed'],
])('frame-ancestors %s has %s', async (source, status) => {
  const headers = { 'content-security-policy': `frame-ancestors ${source}` };
  const page = entry(`GET /pay?ec_version=${version}`, undefined, '', { headers });
  expect(await statusOn('embedded-ancestors-limited', page)).toBe(status);
});

test.each([
  ['a', 'passed'],
  ['b', 'failed'],
])('of two checkouts on one page, the frame of %s in the release of the first has %s', async (id, status) => {
  const given = Object.entries({ a: version, b: '2026-04-08' }).map(([one, dated]) =>
    readOf(one, { ucp: { version: dated }, continue_url: `${SHOP}/pay?id=${one}` }),
  );
  const load = entry(`GET /pay?ec_version=${version}&id=${id}`, undefined, '');
  expect(await statusOn('embedded-version-named', given, load)).toBe(status);
});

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
  const given = readOf('a', { ucp: { version, services: { 'dev.ucp.shopping': bindings } } });
  expect(await statusOn('embedded-delegations-listed', given)).toBe('failed');
});
