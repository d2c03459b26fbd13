import { expect, test } from 'vitest';
import { entry, PLATFORM, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const capabilities = { 'dev.ucp.shopping.permalink': [{ version, config: { endpoint: `${SHOP}/buy` } }] };
const profile = entry('GET /.well-known/ucp', undefined, { ucp: { version, capabilities } });
const checkout = (more) => ({ ucp: { version }, id: 'c', status: 'incomplete', ...more });
const envelope = (code) => ({ ucp: { version, status: 'error' }, messages: [{ type: 'error', code }] });
const visit = (link, location = '/cart') =>
  entry(`GET /buy/${link}`, undefined, undefined, { status: 303, headers: { location } });
const read = (more, options) => ucpEntry('GET /checkout-sessions/c', undefined, checkout(more), options);

function overMcp(answer, status) {
  const params = { name: 'get_cart', arguments: { meta: { 'ucp-agent': { profile: PLATFORM } }, id: 'c' } };
  const rpc = { jsonrpc: '2.0', id: 1 };
  return entry('POST /mcp', { ...rpc, method: 'tools/call', params }, { ...rpc, ...answer }, { status });
}

test.each([
  [undefined, 'inapplicable'],
  [{}, 'failed'],
])('a cancellation with the body %j and no Content-Type is %s', async (body, status) => {
  const cancel = ucpEntry('POST /checkout-sessions/c/cancel', body, checkout());
  expect(await statusOn('requests-are-json', cancel)).toBe(status);
});

test.each([
  ['session_token', 'failed'],
  ['session_campaign', 'passed'],
])('a link with the value of the cookie %s has %s', async (name, status) => {
  const sent = read({}, { asked: { cookie: `${name}=abcdefgh1` } });
  expect(await statusOn('permalink-well-formed', profile, sent, visit('tea:1?x=abcdefgh1'))).toBe(status);
});

test('a second continue_to warns also if it is empty', async () => {
  expect(await statusOn('permalink-well-formed', profile, visit('tea:1?continue_to=/a&continue_to='))).toBe('warned');
});

test.each([
  ['a checkout', 'failed', checkout()],
  ['the error envelope', 'inapplicable', envelope('invalid')],
])('to refuse a malformed link with %s is %s', async (_what, status, body) => {
  const refused = entry('GET /buy/tea:0', undefined, body, { status: 400 });
  expect(await statusOn('permalink-redirects', profile, refused)).toBe(status);
});

test.each([
  ['teas', 'failed'],
  ['cup', 'passed'],
])('a line of %s from a token with escaped padding has %s', async (id, status) => {
  const link = visit('cup:1,~dGVhcw%3D%3D:1', '/checkout/c');
  const lines = read({ line_items: [{ item: { id }, quantity: 1 }] });
  expect(await statusOn('permalink-read-as-written', profile, link, lines)).toBe(status);
});

test.each(['/checkout/gid%3A1', '/#/checkout/gid:1'])('an order behind the Location %s is found', async (location) => {
  const done = ucpEntry('GET /checkout-sessions/gid%3A1', undefined, checkout({ id: 'gid:1', status: 'completed' }));
  expect(await statusOn('permalink-read-as-written', profile, visit('tea:1', location), done)).toBe('failed');
});

test.each([
  ['https://*.xn--p1ai', 'failed'],
  ['https://*.host.xn--p1ai', 'passed'],
])('frame-ancestors %s has %s', async (source, status) => {
  const headers = { 'content-security-policy': `frame-ancestors ${source}` };
  const page = entry(`GET /pay?ec_version=${version}`, undefined, '', { headers });
  expect(await statusOn('embedded-ancestors-limited', page)).toBe(status);
});

test.each([
  [-32001, 'passed'],
  [-32000, 'failed'],
])('an unreachable profile in the messages of the error %s has %s', async (code, status) => {
  const refused = overMcp({ error: { code, data: envelope('profile_unreachable') } }, 424);
  expect(await statusOn('mcp-error-code', profile, refused)).toBe(status);
});

test.each([
  ['/sign-in', 'passed'],
  ['/authorize?response_type=code&client_id=app', 'failed'],
])('a challenge in a result that continues at %s has %s', async (path, status) => {
  const structuredContent = { ...envelope('identity_required'), continue_url: SHOP + path };
  const refused = overMcp({ result: { structuredContent } }, 401);
  expect(await statusOn('challenge-url-is-no-oauth-request', profile, refused)).toBe(status);
});
