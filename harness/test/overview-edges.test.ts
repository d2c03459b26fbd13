import { expect, test } from 'vitest';
import { entry, PLATFORM, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const CHECKOUT = 'dev.ucp.shopping.checkout';
const file = (url, document) => entry(`GET ${url}`, undefined, document);
const moved = (url, location) => entry(`GET ${url}`, undefined, undefined, { status: 302, headers: { location } });
const profile = (ucp, url = '/.well-known/ucp') => file(url, { ucp: { version, ...ucp } });
const wrapping = profile({
  capabilities: { 'example.shop.wrap': [{ version, schema: `${SHOP}/wrap.json`, extends: CHECKOUT }] },
});
const create = (sent, answer) => ucpEntry('POST /checkout-sessions', sent, { ucp: { version }, id: 'c', ...answer });

function overMcp(result, status) {
  const params = { name: 'get_cart', arguments: { meta: { 'ucp-agent': { profile: PLATFORM } }, id: 'c' } };
  const rpc = { jsonrpc: '2.0', id: 1 };
  return entry('POST /mcp', { ...rpc, method: 'tools/call', params }, { ...rpc, result }, { status });
}

test.each([
  [null, 'failed'],
  ['$', 'passed'],
])('a request constraint with the path %j has %s', async (path, status) => {
  const ucp = { version, request_constraints: { path, required: ['buyer'] } };
  expect(await statusOn('request-constraints-sound', create({}, { ucp }))).toBe(status);
});

test.each([
  [{ path: '$.ucp.device' }, 'failed'],
  [{ path: '$.ucp.version' }, 'inapplicable'],
  [{ content: 'Unknown member x-trace.' }, 'failed'],
])('beside unknown members of ucp, the error %j is %s', async (error, status) => {
  const sent = { line_items: [{ item: { id: 'tea' }, quantity: 1 }], ucp: { device: 1, 'x-trace': 1 } };
  expect(await statusOn('unknown-input-ignored', create(sent, { messages: [{ type: 'error', ...error }] }))).toBe(
    status,
  );
});

test.each([
  [undefined, 'failed'],
  [{ url: `${SHOP}/run#other` }, 'inapplicable'],
])("to load a URL with a fragment beside an Action's config %j is %s", async (config, status) => {
  const actions = { 'example.shop.wrap': [{ id: 'a', help: `${SHOP}/run#top`, config }] };
  expect(await statusOn('unknown-input-ignored', create({}, { actions }), file('/run', {}))).toBe(status);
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
  [200, 'passed'],
  [422, 'failed'],
])('an MCP result with out_of_stock under HTTP %i has %s', async (httpStatus, status) => {
  const structuredContent = { ucp: { version, status: 'error' }, messages: [{ type: 'error', code: 'out_of_stock' }] };
  expect(await statusOn('outcome-is-no-transport-error', overMcp({ structuredContent }, httpStatus))).toBe(status);
});

test.each([
  [undefined, 'failed'],
  [true, 'inapplicable'],
])('an MCP result in prose alone, with isError %j, is %s', async (isError, status) => {
  const content = [{ type: 'text', text: 'Your cart is empty.' }];
  expect(await statusOn('mcp-structured-content', overMcp({ content, isError }))).toBe(status);
});
