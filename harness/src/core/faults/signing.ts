import type { CardSigning } from '@seamline/protocols/a2a/card-signature';
import type { SignOptions } from '@seamline/protocols/signatures/http-sign';
import { generateSigningKey, type SigningKey } from '@seamline/protocols/signatures/keys';

/** How a message is signed, where that is not as its sender would. An empty one makes a bad signature good. */
export interface Signing extends SignOptions, CardSigning {
  /** Signs with a key that nobody has published. */
  by?: 'stranger';
  /** What the signature calls its key: by the kid of the sender's former key, by one that no key has, or by one that is no thumbprint. */
  kid?: 'former' | 'unknown' | 'plain';
}

export const PLAIN_KID = 'key-1';

export function keyFor(own: SigningKey, { by, kid }: Signing = {}): SigningKey {
  const kids = { former: own.published[1]?.kid, unknown: 'unpublished-key', plain: PLAIN_KID };
  return { ...(by ? generateSigningKey() : own), kid: (kid && kids[kid]) ?? own.kid };
}
