import { createHash, generateKeyPairSync, type KeyObject } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { JWK } from 'jose';

export interface SigningKey {
  kid: string;
  alg: string;
  privateKey: KeyObject;
  /** The public half, as it is published. */
  jwk: JWK & { kid: string; kty: string };
}

/** RFC 8785. */
export function jcs(value: unknown): string {
  return canonicalize(value) ?? '';
}

/** A new ES256 key, named by its RFC 7638 thumbprint. */
export function generateSigningKey(): SigningKey {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const { crv, x, y } = publicKey.export({ format: 'jwk' });
  const members = { kty: 'EC', crv, x, y };
  const kid = createHash('sha256').update(jcs(members)).digest('base64url');
  return { kid, alg: 'ES256', privateKey, jwk: { ...members, kid, alg: 'ES256', use: 'sig' } };
}
