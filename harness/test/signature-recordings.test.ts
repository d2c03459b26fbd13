import { signedHeaders } from '@seamline/protocols/signatures/http-sign';
import { generateSigningKey } from '@seamline/protocols/signatures/keys';
import { expect, test } from 'vitest';
import { entry, overMcp, PLATFORM, read, SHOP, statusOn, ucpEntry, version } from './captured.ts';

const key = generateSigningKey();
const profileAt = (url) => entry(`GET ${url}`, undefined, { ucp: { version }, keys: [key.jwk] });
const signed = ({ request, response }) => ({ request: { ...request, headers: signedHeaders(request, key) }, response });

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

test('to refuse a sound signature in an MCP result under HTTP 401 fails', async () => {
  const { request, response } = overMcp({ result: { structuredContent: { code: 'signature_invalid' } } });
  const headers = { 'ucp-agent': `profile="${PLATFORM}"`, 'content-type': 'application/json' };
  const refused = signed({ request: { ...request, headers }, response: { ...response, status: 401 } });
  expect(await statusOn('good-signature-accepted', profileAt(PLATFORM), refused)).toBe('failed');
});

test.each([
  ['a warning about a delivery', 'passed', { type: 'warning', code: 'signature_missing' }],
  ['an error', 'failed', { type: 'error', code: 'signature_invalid' }],
])('a signed read whose checkout has %s has %s', async (_what, status, message) => {
  const served = signed(read({ messages: [{ type: 'info', code: 'note' }, message] }));
  expect(await statusOn('good-signature-accepted', profileAt(PLATFORM), served)).toBe(status);
});
