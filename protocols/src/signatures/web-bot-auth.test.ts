import { createPublicKey, verify as verifyBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { signatureHeaders, verify } from 'web-bot-auth';
import { signerFromJWK } from 'web-bot-auth/crypto';
import { signedHeaders } from './http-sign.ts';
import { readSignature } from './http-verify.ts';
import { generateSigningKey } from './keys.ts';

const profileUrl = 'https://platform.example/.well-known/ucp';
const request = {
  method: 'GET',
  url: 'https://shop.example/orders/1',
  headers: { 'ucp-agent': `profile="${profileUrl}"` },
};

test('the web-bot-auth package accepts the tag, the times and the base of our signature', async () => {
  const key = generateSigningKey();
  // The package cannot select one member of a dictionary, so the header is left uncovered here.
  const headers = signedHeaders(request, key, { botAuth: { profileUrl, now: Date.now() }, omit: ['signature-agent'] });
  const publicKey = { key: createPublicKey(key.privateKey), dsaEncoding: 'ieee-p1363' };
  const verdict = verify({ ...request, headers }, (base, signature, { keyid }) => ({
    keyid,
    verifies: verifyBytes('sha256', Buffer.from(base), publicKey, signature),
  }));
  expect(await verdict).toEqual({ keyid: key.kid, verifies: true });
});

test("the header and its component are written as in the spec's example", () => {
  const key = generateSigningKey();
  const headers = signedHeaders(request, key, { botAuth: { profileUrl, now: 0 } });
  const { base, failure } = readSignature({ ...request, headers }, { keys: key.published, now: 0, strict: true });
  expect(failure).toBeUndefined();
  expect(base).toContain(`\n"signature-agent";key="sig1": "${profileUrl}";type=jwks_uri\n`);
});

test.each([
  ['all that UCP wants', ['@method', '@authority', '@path', 'ucp-agent', 'signature-agent'], undefined],
  ['what Web Bot Auth alone wants', ['@authority', 'signature-agent'], 'coverage'],
])("the package's Ed25519 signature over %s has our thumbprint for its keyid", async (_, components, step) => {
  const pair = await crypto.subtle.generateKey('Ed25519', true, ['sign', 'verify']);
  const { d, kty, crv, x } = await crypto.subtle.exportKey('jwk', pair.privateKey);
  const signer = await signerFromJWK({ d, kty, crv, x });
  const sent = { ...request, headers: { ...request.headers, 'signature-agent': `sig1="${profileUrl}"` } };
  const signed = await signatureHeaders(sent, signer, { created: new Date(0), expires: new Date(60_000), components });
  const headers = { ...sent.headers, signature: signed.Signature, 'signature-input': signed['Signature-Input'] };
  const trust = { keys: [{ kty, crv, x, kid: signer.keyid }], now: 0, strict: true };
  expect(readSignature({ ...sent, headers }, trust).failure?.step).toBe(step);
});
