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

test.each([
  [{ id: 'c', line_items: [] }, 'failed'],
  [{ content: [] }, 'failed'],
  [{ task: { taskId: 't', status: 'working' } }, 'inapplicable'],
])('the MCP result %j, without a payload in its place, is %s', async (result, status) => {
  expect(await statusOn('mcp-structured-content', overMcp(result))).toBe(status);
});

test.each([
  [{ context: { language: 'en' } }, 'failed'],
  [{ context: { language: 'en' }, buyer: {} }, 'passed'],
])('to supply %j where an update lacks two required members has %s', async (supplied, status) => {
  const ucp = { version, request_constraints: { required: ['context', 'buyer'] } };
  const update = ucpEntry('PUT /checkout-sessions/c', {}, { ucp: { version }, id: 'c', ...supplied });
  expect(await statusOn('request-constraints-enforced', create({}, { ucp }), update)).toBe(status);
});

test('an enum may not have one object twice, in whatever order its members are', async () => {
  const values = [
    { a: 1, b: 2 },
    { b: 2, a: 1 },
  ];
  const ucp = { version, request_constraints: { properties: { buyer: { enum: values } } } };
  expect(await statusOn('request-constraints-sound', create({}, { ucp }))).toBe('failed');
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

test.each([{ ucp: { version }, content: 'Unknown member device.' }, { content: 'Unknown members:\ndevice' }])(
  'the transport error %j objects to an unknown member of ucp',
  async (body) => {
    const sent = { line_items: [{ item: { id: 'tea' }, quantity: 1 }], ucp: { device: 1 } };
    const refused = ucpEntry('POST /checkout-sessions', sent, body, { status: 400 });
    expect(await statusOn('unknown-input-ignored', profile({}), refused)).toBe('failed');
  },
);

test('a recording keeps the load of a URL that an Action has in an event stream', async () => {
  const actions = { 'example.shop.wrap': [{ id: 'a', help: `${SHOP}/run` }] };
  const { request, response } = overMcp({ structuredContent: { ucp: { version }, id: 'c', actions } });
  const stream = { status: 200, headers: { 'content-type': 'text/event-stream' }, body: `data: ${response.body}\n\n` };
  expect(await statusOn('unknown-input-ignored', { request, response: stream }, file('/run', {}))).toBe('failed');
});

test('an error that speaks of an Action in capitals has to select it too', async () => {
  const messages = [{ type: 'error', code: 'ACTION_REQUIRED' }];
  const blocked = create({}, { actions: { 'example.shop.wrap': [{ id: 'a' }] }, messages });
  expect(await statusOn('blocking-action-named', blocked)).toBe('failed');
});

test.each([
  ['not_found', 'warned'],
  ['out_of_stock', 'failed'],
])('HTTP 404 with %s to the update of a checkout has %s', async (code, status) => {
  const refused = ucpEntry('PUT /checkout-sessions/c', {}, { code }, { status: 404 });
  expect(await statusOn('outcome-is-no-transport-error', refused)).toBe(status);
});
