import { expect, test } from 'vitest';
import { entry, envelope, overMcp, profile, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const toolError = (text) => ({ result: { isError: true, content: [{ type: 'text', text }] } });

test.each([
  [-32001, 'passed'],
  [-32000, 'failed'],
])('an unreachable profile in the messages of the error %s has %s', async (code, status) => {
  const refused = overMcp({ error: { code, data: envelope('profile_unreachable') } }, 424);
  expect(await statusOn('mcp-error-code', profile(), refused)).toBe(status);
});

test.each([
  ['/sign-in', 'passed'],
  ['/authorize?response_type=code&client_id=app', 'failed'],
])('a challenge in a result that continues at %s has %s', async (path, status) => {
  const structuredContent = { ...envelope('identity_required'), continue_url: SHOP + path };
  const refused = overMcp({ result: { structuredContent } }, 401);
  expect(await statusOn('challenge-url-is-no-oauth-request', profile(), refused)).toBe(status);
});

test.each([
  ['signature_missing', 'failed'],
  ['invalid_input', 'inapplicable'],
])('a tool error with the bare code %s is %s', async (code, status) => {
  expect(await statusOn('mcp-error-code', overMcp(toolError(JSON.stringify({ code }))))).toBe(status);
});

test.each([
  [{ error: { code: -32602, message: 'Unknown tool: get_cart' } }, 'failed'],
  [toolError('Tool get_cart not found'), 'failed'],
  [toolError('Tool not found: get_cart'), 'failed'],
  [toolError('Tool get_cart: item not found'), 'inapplicable'],
])('to answer an offered operation with %j is %s', async (answer, status) => {
  const capabilities = { 'dev.ucp.shopping.cart': [{ version }] };
  expect(await statusOn('operations-served', profile({ capabilities }), overMcp(answer))).toBe(status);
});

test.each([
  [200, 'passed'],
  [422, 'failed'],
])('an MCP result with out_of_stock under HTTP %i has %s', async (httpStatus, status) => {
  const structuredContent = { ucp: { version, status: 'error' }, messages: [{ type: 'error', code: 'out_of_stock' }] };
  expect(await statusOn('outcome-is-no-transport-error', overMcp({ result: { structuredContent } }, httpStatus))).toBe(
    status,
  );
});

test.each([
  [undefined, 'failed'],
  [true, 'inapplicable'],
])('an MCP result in prose alone, with isError %j, is %s', async (isError, status) => {
  const content = [{ type: 'text', text: 'Your cart is empty.' }];
  expect(await statusOn('mcp-structured-content', overMcp({ result: { content, isError } }))).toBe(status);
});

test.each([
  [{ id: 'c', line_items: [] }, 'failed'],
  [{ content: [] }, 'failed'],
  [{ task: { taskId: 't', status: 'working' } }, 'inapplicable'],
])('the MCP result %j, without a payload in its place, is %s', async (result, status) => {
  expect(await statusOn('mcp-structured-content', overMcp({ result }))).toBe(status);
});

test.each([
  ['search_locations', 'passed'],
  ['find_stores', 'failed'],
])('an MCP endpoint without a path whose tool is %s has %s', async (name, status) => {
  const services = { 'dev.ucp.common': [{ transport: 'mcp', endpoint: 'https://mcp.example' }] };
  const capabilities = { 'dev.ucp.common.location.search': [{ version }] };
  const rpc = { jsonrpc: '2.0', id: 1 };
  const list = entry(
    'POST https://mcp.example/',
    { ...rpc, method: 'tools/list' },
    { ...rpc, result: { tools: [{ name }] } },
  );
  expect(await statusOn('mcp-tools-offered', profile({ services, capabilities }), list)).toBe(status);
});

test.each([
  ['2026-01-11', 'line_items', 'passed'],
  ['2026-01-11', 'approval', 'failed'],
  ['2026-01-23', 'line_items', 'failed'],
])('in %s, a tool that requires the argument %s has %s', async (version, argument, status) => {
  const name = 'dev.ucp.shopping.checkout';
  const capabilities = version === '2026-01-11' ? [{ name, version }] : { [name]: [{ version }] };
  const tools = ['create', 'get', 'update', 'complete', 'cancel'].map((verb) => ({
    name: `${verb}_checkout`,
    inputSchema: { required: verb === 'create' ? [argument] : ['id'] },
  }));
  const list = ucpEntry('POST /mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' }, { result: { tools } });
  const services = { 'dev.ucp.shopping': [{ transport: 'mcp', endpoint: `${SHOP}/mcp` }] };
  expect(await statusOn('mcp-tools-offered', profile({ version, services, capabilities }), list)).toBe(status);
});

test.each([
  ['signature_invalid', 'failed'],
  ['identity_required', 'inapplicable'],
])('under HTTP 401, a tool error whose text is an envelope with %s is %s', async (code, status) => {
  expect(await statusOn('mcp-error-code', overMcp(toolError(JSON.stringify(envelope(code))), 401))).toBe(status);
});
