import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { expect, test } from 'vitest';
import { entry, PLATFORM, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const key = generateSigningKey();
const profileAt = (url) => entry(`GET ${url}`, undefined, { ucp: { version }, keys: [key.jwk] });
const signed = ({ request, response }) => ({ request: { ...request, headers: signedHeaders(request, key) }, response });
const checkout = (more) => ({ ucp: { version }, id: 'c', status: 'incomplete', line_items: [{}], totals: [], ...more });

test.each([
  ['signature_invalid', 'failed'],
  ['identity_required', 'passed'],
])('to refuse a sound signature with %s in a second message has %s', async (code, status) => {
  const refusal = { messages: [{ code: 'unauthorized' }, { code }] };
  const refused = signed(ucpEntry('GET /carts/k', undefined, refusal, { status: 401 }));
  expect(await statusOn('good-signature-accepted', profileAt(PLATFORM), refused)).toBe(status);
});

test.each([
  ['bad_signature', 'failed'],
  ['unknown_order', 'passed'],
])('to refuse a soundly signed webhook with the code %s and other words has %s', async (code, status) => {
  const business = `${SHOP}/.well-known/ucp`;
  const asked = { 'webhook-id': 'e', 'ucp-agent': `profile="${business}"` };
  const hook = entry(
    'POST https://platform.example/hook',
    { id: 'o' },
    { code, content: 'No.' },
    { status: 400, asked },
  );
  expect(await statusOn('good-signature-accepted', profileAt(business), signed(hook))).toBe(status);
});

test.each([
  [503, 'failed'],
  [400, 'passed'],
])('a new key for a lost completion whose retry got HTTP %i has %s', async (status, verdict) => {
  const complete = (idempotencyKey) =>
    ucpEntry('POST /checkout-sessions/c/complete', {}, {}, { status, asked: { 'idempotency-key': idempotencyKey } });
  const lost = { request: complete('a').request };
  expect(await statusOn('handoff/retry-keeps-key', lost, complete('a'), complete('b'))).toBe(verdict);
});

test.each([
  ['a checkout under its key', 'failed', { 'a2a.ucp.checkout': checkout() }],
  ['other JSON', 'inapplicable', { products: [] }],
])("an agent's text that holds %s is %s", async (_what, status, json) => {
  const rpc = { jsonrpc: '2.0', id: 1 };
  const said = (text) => ({ message: { parts: [{ text }] } });
  const sent = { ...rpc, method: 'SendMessage', params: said('Tea, please.') };
  const reply = ucpEntry('POST /a2a', sent, { ...rpc, result: said(JSON.stringify(json)) });
  expect(await statusOn('handoff/checkout-returned', reply)).toBe(status);
});

test.each([
  ['https:/pay', 'failed'],
  ['HTTPS://shop.example/pay', 'passed'],
])('the continue_url %s has %s', async (url, status) => {
  const read = ucpEntry('GET /checkout-sessions/c', undefined, checkout({ continue_url: url }));
  expect(await statusOn('continue-url-https', read)).toBe(status);
});

test("a claim that spells the buyer's name without its accents identifies them", async () => {
  const sent = { buyer: { first_name: 'José', last_name: 'García' }, context: { eligibility: ['com.x.jose_garcia'] } };
  expect(await statusOn('claim-names-no-buyer', ucpEntry('POST /checkout-sessions', sent, checkout()))).toBe('failed');
});

test('to price a negative quantity is an error also where it is not the first flaw', async () => {
  const created = ucpEntry('POST /checkout-sessions', { line_items: [{ item: { id: 5 }, quantity: -1 }] }, checkout());
  expect(await statusOn('invalid-request-refused', created)).toBe('failed');
});

function createdOverMcp(answer) {
  const cart = { line_items: [{ item: { id: 'tea' }, quantity: 1 }] };
  const params = { name: 'create_cart', arguments: { meta: { 'ucp-agent': { profile: PLATFORM } }, cart } };
  const rpc = { jsonrpc: '2.0', id: 1 };
  return entry('POST /mcp', { ...rpc, method: 'tools/call', params }, { ...rpc, ...answer });
}
test('to refuse a sound signature in an MCP result under HTTP 401 fails', async () => {
  const { request, response } = createdOverMcp({ result: { structuredContent: { code: 'signature_invalid' } } });
  const headers = { 'ucp-agent': `profile="${PLATFORM}"`, 'content-type': 'application/json' };
  const refused = signed({ request: { ...request, headers }, response: { ...response, status: 401 } });
  expect(await statusOn('good-signature-accepted', profileAt(PLATFORM), refused)).toBe('failed');
});

const toolError = (text) => ({ result: { isError: true, content: [{ type: 'text', text }] } });

test.each([
  ['signature_missing', 'failed'],
  ['invalid_input', 'inapplicable'],
])('a tool error with the bare code %s is %s', async (code, status) => {
  expect(await statusOn('mcp-error-code', createdOverMcp(toolError(JSON.stringify({ code }))))).toBe(status);
});

test.each([
  [{ error: { code: -32602, message: 'Unknown tool: create_cart' } }, 'failed'],
  [toolError('Tool create_cart not found'), 'failed'],
  [toolError('Tool not found: create_cart'), 'failed'],
  [toolError('Tool create_cart: item not found'), 'inapplicable'],
])('to answer an offered operation with %j is %s', async (answer, status) => {
  const capabilities = { 'dev.ucp.shopping.cart': [{ version }] };
  const profile = entry('GET /.well-known/ucp', undefined, { ucp: { version, capabilities } });
  expect(await statusOn('operations-served', profile, createdOverMcp(answer))).toBe(status);
});
