import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { expect, test } from 'vitest';
import { entry, PLATFORM, SHOP, statusOn, version } from './captured.ts';

const [key, business] = [generateSigningKey(), `${SHOP}/.well-known/ucp`];
const profile = entry(`GET ${business}`, undefined, { ucp: { version }, keys: [key.jwk] });
const envelope = (code) => ({ ucp: { version, status: 'error' }, messages: [{ type: 'error', code, content: 'No.' }] });

test.each([
  ['profile_unreachable', 'failed'],
  ['version_unsupported', 'inapplicable'],
])('%s in an MCP result under an HTTP error status is %s', async (code, status) => {
  const params = { name: 'get_cart', arguments: { meta: { 'ucp-agent': { profile: PLATFORM } }, id: 'c' } };
  const rpc = { jsonrpc: '2.0', id: 1 };
  const answer = { ...rpc, result: { structuredContent: envelope(code) } };
  const refused = entry('POST /mcp', { ...rpc, method: 'tools/call', params }, answer, { status: 424 });
  expect(await statusOn('mcp-error-code', profile, refused)).toBe(status);
});

test.each([
  ['invalid_signature', 'failed'],
  ['unknown_order', 'passed'],
])('to refuse a soundly signed webhook with a message of the code %s has %s', async (code, status) => {
  const asked = { 'webhook-id': 'e', 'ucp-agent': `profile="${business}"` };
  const hook = entry('POST https://platform.example/hook', { id: 'o' }, envelope(code), { status: 401, asked });
  const request = { ...hook.request, headers: signedHeaders(hook.request, key) };
  expect(await statusOn('good-signature-accepted', profile, { ...hook, request })).toBe(status);
});
