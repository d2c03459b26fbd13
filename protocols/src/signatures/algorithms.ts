import { constants, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { isObject, type JsonObject, stringAt } from '../json.ts';
import type { SigningKey } from './keys.ts';

/** Each JOSE algorithm with the key that it takes (RFC 7518, RFC 8037). */
const ALGORITHMS = {
  ES256: { keyTypes: ['P-256'], hash: 'sha256' },
  ES384: { keyTypes: ['P-384'], hash: 'sha384' },
  EdDSA: { keyTypes: ['Ed25519', 'Ed448'], hash: null },
  Ed25519: { keyTypes: ['Ed25519'], hash: null },
  RS256: { keyTypes: ['RSA'], hash: 'sha256' },
  PS256: { keyTypes: ['RSA'], hash: 'sha256' },
  ES512: { keyTypes: ['P-521'], hash: 'sha512' },
  RS384: { keyTypes: ['RSA'], hash: 'sha384' },
  RS512: { keyTypes: ['RSA'], hash: 'sha512' },
  PS384: { keyTypes: ['RSA'], hash: 'sha384' },
  PS512: { keyTypes: ['RSA'], hash: 'sha512' },
};

export type Algorithm = keyof typeof ALGORITHMS;

/** How an ECDSA signature is written. The specs want `ieee-p1363`, which is r and s side by side. */
export type Encoding = 'ieee-p1363' | 'der';

const PSS = { padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: constants.RSA_PSS_SALTLEN_DIGEST };
const LEAST_RSA_BITS = 2048;

export function isAlgorithm(name: unknown): name is Algorithm {
  return typeof name === 'string' && Object.hasOwn(ALGORITHMS, name);
}

/** The curve of a key, or `RSA`. */
export function keyTypeOf(jwk: unknown): string | undefined {
  return stringAt(jwk, 'crv') ?? stringAt(jwk, 'kty');
}

/** A key as Node has read it, and the texts that it has lately verified, by their signatures. */
interface Imported {
  key?: KeyObject;
  verified: LRUCache<string, string>;
}

const MOST_CHARACTERS = 32 * 1024;
const imported = new LRUCache<string, Imported>({ maxSize: MOST_CHARACTERS, sizeCalculation: (_, jwk) => jwk.length });

/** A party and the checks each read the same key and the same signature. Both are slow, so both are remembered. */
function importOf(jwk: JsonObject): Imported {
  const text = JSON.stringify(jwk);
  const known = imported.get(text);
  if (known) return known;
  const entry: Imported = {
    verified: new LRUCache({ maxSize: MOST_CHARACTERS, sizeCalculation: (text, claim) => text.length + claim.length }),
  };
  imported.set(text, entry);
  try {
    entry.key = createPublicKey({ key: jwk, format: 'jwk' });
  } catch {
    // `keyFlaw` says so.
  }
  return entry;
}

/** Why a published key cannot verify this algorithm, as the end of a sentence about the key. */
export function keyFlaw(jwk: JsonObject, alg: Algorithm): string | undefined {
  return flawOf(importOf(jwk).key, jwk, alg);
}

export function isForVerifying({ use, key_ops: operations }: JsonObject): boolean {
  return (use ?? 'sig') === 'sig' && (!Array.isArray(operations) || operations.includes('verify'));
}

function flawOf(key: KeyObject | undefined, jwk: JsonObject, alg: Algorithm): string | undefined {
  if (!key) return 'is not a valid public key';
  if (!ALGORITHMS[alg].keyTypes.includes(keyTypeOf(jwk) ?? '')) return `is ${keyTypeOf(jwk)}, which cannot make ${alg}`;
  const bits = key.asymmetricKeyDetails?.modulusLength ?? LEAST_RSA_BITS;
  if (bits < LEAST_RSA_BITS) return `has ${bits} bits, and RSA needs ${LEAST_RSA_BITS}`;
  return isForVerifying(jwk) ? undefined : 'is not published for verifying signatures';
}

/** A published key as Node has read it, unless it cannot verify this algorithm. */
export function usableKey(jwk: unknown, alg: Algorithm): KeyObject | undefined {
  if (!isObject(jwk)) return undefined;
  const { key } = importOf(jwk);
  return flawOf(key, jwk, alg) ? undefined : key;
}

/** Signs an HTTP message with one of our own keys, which are all ES256. */
export function signText(text: string, { privateKey }: SigningKey, dsaEncoding: Encoding = 'ieee-p1363'): Buffer {
  return sign('sha256', Buffer.from(text), { key: privateKey, dsaEncoding });
}

export interface Signed {
  alg: Algorithm;
  text: string;
  signature: Uint8Array;
}

/** The verdict on an HTTP message signature. Of a JWS, it only explains why `jose` refused it. */
export function verifies({ alg, text, signature }: Signed, jwk: unknown, encoding: Encoding = 'ieee-p1363'): boolean {
  if (!isObject(jwk)) return false;
  const { key, verified } = importOf(jwk);
  if (!key || flawOf(key, jwk, alg)) return false;
  const claim = `${alg} ${encoding} ${Buffer.from(signature).toString('base64')}`;
  if (verified.get(claim) === text) return true;
  try {
    const options = { key, dsaEncoding: encoding, ...(alg.startsWith('PS') && PSS) };
    if (!verify(ALGORITHMS[alg].hash, Buffer.from(text), options, signature)) return false;
  } catch {
    return false;
  }
  verified.set(claim, text);
  return true;
}

export interface NearMiss {
  step: 'encoding' | 'other-key';
  reason: string;
}

/** More keys than this are not tried one by one, so that a long list cannot make a refusal slow. */
const MOST_KEYS_TRIED = 16;

/** The slips that make a sound signature fail with `named`, the keys that bear its kid. */
export function nearMiss(signed: Signed, named: readonly unknown[], keys: readonly unknown[]): NearMiss | undefined {
  if (named.some((key) => verifies(signed, key, 'der'))) {
    return { step: 'encoding', reason: 'it is DER-encoded, and has to be r and s side by side' };
  }
  const other = keys.slice(0, MOST_KEYS_TRIED).find((key) => !named.includes(key) && verifies(signed, key));
  if (other === undefined) return undefined;
  const kid = JSON.stringify(stringAt(other, 'kid') ?? null);
  return {
    step: 'other-key',
    reason: `it verifies with another key of the set, ${kid}, and not under the kid that it names. Give each key its own kid`,
  };
}
