import { flattenedVerify } from 'jose';
import { expect, test } from 'vitest';
import { generateSigningKey } from '../signatures/keys.ts';
import { requestSignature } from './request-signature.ts';

test('jose verifies a Request-Signature against its body and no other', async () => {
  const key = generateSigningKey();
  const [header, detached, signature] = (await requestSignature('{"note":"crème"}', key)).split('.');
  const verify = (payload) => flattenedVerify({ protected: header, payload, signature }, key.jwk);
  expect([detached, (await verify('{"note":"crème"}')).protectedHeader.kid]).toEqual(['', key.kid]);
  await expect(verify('{}')).rejects.toThrow('signature verification failed');
});
