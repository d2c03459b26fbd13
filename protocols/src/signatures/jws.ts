import type { FlattenedJWS, JWSHeaderParameters } from 'jose';
import { FlattenedSign } from 'jose/jws/flattened/sign';
import { flattenedVerify } from 'jose/jws/flattened/verify';
import { type Algorithm, type Signed, usableKey, verifies } from './algorithms.ts';
import type { SigningKey } from './keys.ts';

/** The three parts of a JWS, each in base64url. */
export type Jws = Required<Pick<FlattenedJWS, 'protected' | 'payload' | 'signature'>>;

export function signJws(payload: string | Buffer, header: JWSHeaderParameters, key: SigningKey): Promise<FlattenedJWS> {
  return new FlattenedSign(Buffer.from(payload)).setProtectedHeader(header).sign(key.privateKey);
}

/** `<header>..<signature>` (RFC 7515, Appendix F). */
export async function signDetached(payload: string, key: SigningKey, header?: JWSHeaderParameters): Promise<string> {
  const jws = await signJws(payload, { alg: key.alg, kid: key.kid, ...header }, key);
  return `${jws.protected}..${jws.signature}`;
}

/** The bytes of a JWS, as `nearMiss` takes them. */
export function signedIn(jws: Jws, alg: Algorithm): Signed {
  return { alg, text: `${jws.protected}.${jws.payload}`, signature: Buffer.from(jws.signature, 'base64url') };
}

async function isSignedWith(jws: Jws, alg: Algorithm, jwk: unknown): Promise<boolean> {
  const key = usableKey(jwk, alg);
  if (!key) return false;
  // RFC 8037 allows this curve, and `jose` does not implement it.
  if (key.asymmetricKeyType === 'ed448') return verifies(signedIn(jws, alg), jwk);
  return flattenedVerify(jws, key, { algorithms: [alg] }).then(Boolean, () => false);
}

/** The first of these published keys with which a JWS verifies. */
export async function signerOf<Key>(jws: Jws, alg: Algorithm, keys: readonly Key[]): Promise<Key | undefined> {
  for (const key of keys) if (await isSignedWith(jws, alg, key)) return key;
  return undefined;
}
