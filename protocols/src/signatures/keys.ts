import { createHash, createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { JWK } from 'jose';

type PublishedKey = JWK & { kid: string; kty: string; use: 'sig' };

export interface SigningKey {
  kid: string;
  alg: string;
  privateKey: KeyObject;
  /** The public half, as it is published. */
  jwk: PublishedKey;
  /** That, and the public halves of the keys that it has replaced. A profile holds this very list. */
  published: PublishedKey[];
}

/** RFC 8785. */
export function jcs(value: unknown): string {
  return canonicalize(value) ?? '';
}

/** A new ES256 key, named by its RFC 7638 thumbprint. */
export function generateSigningKey(): SigningKey {
  // A generated KeyObject shares a lock with the job that made it. If that job is collected while the key is exported
  // as a JWK, Node 20 deadlocks. A key that is imported has a lock of its own.
  const { privateKey: key } = generateKeyPairSync('ec', {
    namedCurve: 'P-256',
    publicKeyEncoding: { type: 'spki', format: 'der' },
    privateKeyEncoding: { type: 'sec1', format: 'der' },
  });
  const privateKey = createPrivateKey({ key, type: 'sec1', format: 'der' });
  const { crv, x, y } = privateKey.export({ format: 'jwk' });
  const members = { kty: 'EC', crv, x, y };
  const kid = createHash('sha256').update(jcs(members)).digest('base64url');
  const jwk: PublishedKey = { ...members, kid, alg: 'ES256', use: 'sig' };
  return { kid, alg: 'ES256', privateKey, jwk, published: [jwk] };
}

/** Turns a key into a new one for all who hold it. The old public half stays published [signatures > Key Rotation]. */
export function rotate(key: SigningKey): void {
  const { published: _, ...next } = generateSigningKey();
  Object.assign(key, next).published.unshift(next.jwk);
}
