import { signText } from '../signatures/algorithms.ts';
import { encoded } from '../signatures/jws-parts.ts';
import type { SigningKey } from '../signatures/keys.ts';

/** The `Request-Signature` of the January releases: a detached JWS over the body as it is sent (RFC 7797). */
export function requestSignature(body: string | undefined, key: SigningKey): string {
  const header = encoded(JSON.stringify({ alg: key.alg, kid: key.kid, b64: false, crit: ['b64'] }));
  return `${header}..${signText(`${header}.${body ?? ''}`, key).toString('base64url')}`;
}
