import { createECDH, createHash, createPrivateKey, type KeyObject } from 'node:crypto';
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

/** RFC 7638, for the two types of key that UCP signs with. */
export function thumbprintOf({ crv, kty, x, y }: Record<string, unknown>): string {
  return createHash('sha256')
    .update(jcs(kty === 'EC' ? { crv, kty, x, y } : { crv, kty, x }))
    .digest('base64url');
}

/** A new ES256 key, named by its RFC 7638 thumbprint. */
export function generateSigningKey(): SigningKey {
  // Not `generateKeyPairSync`. Exporting its KeyObject as a JWK can deadlock Node 20, and going through DER is slow.
  const pair = createECDH('prime256v1');
  const point = pair.generateKeys();
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString('base64url'));
  const members = { kty: 'EC', crv: 'P-256', x, y };
  const d = Buffer.from(pair.getPrivateKey('hex').padStart(64, '0'), 'hex').toString('base64url');
  const privateKey = createPrivateKey({ key: { ...members, d }, format: 'jwk' });
  const kid = thumbprintOf(members);
  const jwk: PublishedKey = { ...members, kid, alg: 'ES256', use: 'sig' };
  return { kid, alg: 'ES256', privateKey, jwk, published: [jwk] };
}

/** Turns a key into a new one for all who hold it. The old public half stays published [signatures > Key Rotation]. */
export function rotate(key: SigningKey): void {
  const { published: _, ...next } = generateSigningKey();
  Object.assign(key, next).published.unshift(next.jwk);
}
