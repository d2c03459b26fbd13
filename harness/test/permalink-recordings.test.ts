import { expect, test } from 'vitest';
import { checkout, entry, envelope, profile, read, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const LINKS = profile({
  capabilities: { 'dev.ucp.shopping.permalink': [{ version, config: { endpoint: `${SHOP}/buy` } }] },
});
const visit = (link, location = '/cart') =>
  entry(`GET /buy/${link}`, undefined, undefined, { status: 303, headers: { location } });

test.each([
  ['session_token', 'failed'],
  ['session_campaign', 'passed'],
])('a link with the value of the cookie %s has %s', async (name, status) => {
  const sent = read({}, { asked: { cookie: `${name}=abcdefgh1` } });
  expect(await statusOn('permalink-well-formed', LINKS, sent, visit('tea:1?x=abcdefgh1'))).toBe(status);
});

test('a second continue_to warns also if it is empty', async () => {
  expect(await statusOn('permalink-well-formed', LINKS, visit('tea:1?continue_to=/a&continue_to='))).toBe('warned');
});

test.each([
  ['a checkout', 'failed', checkout()],
  ['the error envelope', 'inapplicable', envelope('invalid')],
])('to refuse a malformed link with %s is %s', async (_what, status, body) => {
  const refused = entry('GET /buy/tea:0', undefined, body, { status: 400 });
  expect(await statusOn('permalink-redirects', LINKS, refused)).toBe(status);
});

test.each([
  ['teas', 'failed'],
  ['cup', 'passed'],
])('a line of %s from a token with escaped padding has %s', async (id, status) => {
  const link = visit('cup:1,~dGVhcw%3D%3D:1', '/checkout/c');
  const lines = read({ line_items: [{ item: { id }, quantity: 1 }] });
  expect(await statusOn('permalink-read-as-written', LINKS, link, lines)).toBe(status);
});

test.each(['/checkout/gid%3A1', '/#/checkout/gid:1'])('an order behind the Location %s is found', async (location) => {
  const done = ucpEntry('GET /checkout-sessions/gid%3A1', undefined, checkout({ id: 'gid:1', status: 'completed' }));
  expect(await statusOn('permalink-read-as-written', LINKS, visit('tea:1', location), done)).toBe('failed');
});

test.each([
  ['continue_to=https:other.example', 'https://other.example', 'failed'],
  ['continue_to=https:other.example', '/cart', 'passed'],
  ['token=abc%2Fdefghi', '/login?next=%2Fbuy%2Ftea%3A1%3Ftoken%3Dabc%252Fdefghi', 'failed'],
  ['token=abc%2Fdefghi', '/login?next=%2Fbuy%2Ftea%3A1', 'passed'],
])('a link with %s that leads to %s has %s', async (query, location, status) => {
  expect(await statusOn('permalink-destination-safe', LINKS, visit(`tea:1?${query}`, location))).toBe(status);
});

test.each([
  ['continue_to=https://other.example/セール', encodeURI('/セール'), 'failed'],
  ['continue_to=https://other.example/sale', encodeURI('/カート'), 'passed'],
  ['token=ab+cd', '/cart?t=ab+cd', 'failed'],
])('a link with %s that leads to %s has %s', async (query, location, status) => {
  expect(await statusOn('permalink-destination-safe', LINKS, visit(`tea:1?${query}`, location))).toBe(status);
});
