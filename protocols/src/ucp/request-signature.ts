import { signDetached } from '../signatures/jws.ts';
import type { SigningKey } from '../signatures/keys.ts';

/** The `Request-Signature` of the January releases: a detached JWS over the body as it is sent (RFC 7797). */
export function requestSignature(body: string | undefined, key: SigningKey): Promise<string> {
  return signDetached(body ?? '', key, { b64: false, crit: ['b64'] });
}
