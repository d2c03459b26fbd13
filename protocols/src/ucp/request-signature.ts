import { FlattenedSign } from 'jose';
import type { SigningKey } from '../signatures/keys.ts';

/**
 * The `Request-Signature` header, which January's OpenAPI file requires. Those releases give its form for webhooks
 * alone, so a request takes the same: a detached JWS over the unencoded body (RFC 7797).
 */
export async function requestSignature(
  body: string | undefined,
  { alg, kid, privateKey }: SigningKey,
): Promise<string> {
  const signed = await new FlattenedSign(Buffer.from(body ?? ''))
    .setProtectedHeader({ alg, kid, b64: false, crit: ['b64'] })
    .sign(privateKey);
  return `${signed.protected}..${signed.signature}`;
}
