import { createPrivateKey, createPublicKey } from 'node:crypto';
import { rootCertificates } from 'node:tls';
import { isObject, type JsonObject, listAt, stringAt } from '@seamline/protocols/json';
import type { SigningKey } from '@seamline/protocols/signatures/keys';
import { UsageError } from '../errors.ts';
import { readJsonFile, readUserFile, shownPath } from '../files/user-file.ts';

const LIMIT_BYTES = 1024 * 1024;
const PUBLIC_MEMBERS = ['kty', 'kid', 'alg', 'use', 'key_ops', 'crv', 'x', 'y', 'n', 'e'];

/** The public keys in a file that holds a JWKS or one JWK. Private members are left behind. */
export function readKeySet(path: string): JsonObject[] {
  const document = readJsonFile(path, LIMIT_BYTES);
  const keys = stringAt(document, 'kty') ? [document] : listAt(document, 'keys');
  if (keys.length === 0 && !Array.isArray(Object(document).keys)) {
    throw new UsageError(`${shownPath(path)} holds no keys. Expected a key set: {"keys": [{"kty": …, "kid": …}]}.`);
  }
  return keys
    .filter(isObject)
    .map((key) => Object.fromEntries(Object.entries(key).filter(([name]) => PUBLIC_MEMBERS.includes(name))));
}

/** The usual authorities, and those of a PEM file. */
export function readAuthorities(path: string): string[] {
  const own = readUserFile(path, LIMIT_BYTES).match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g);
  if (!own) throw new UsageError(`${shownPath(path)} holds no certificate in PEM form.`);
  return [...rootCertificates, ...own];
}

/** The assistant's own key, from a private P-256 JWK. No message quotes the file, which is a secret. */
export function readSigningKey(path: string): SigningKey {
  const document = readJsonFile(path, LIMIT_BYTES);
  const kid = stringAt(document, 'kid');
  const mistake = new UsageError(`${shownPath(path)} is not a private P-256 key as a JWK with a kid.`);
  if (!isObject(document) || document.crv !== 'P-256' || !kid || !/^[ -~]+$/.test(kid)) throw mistake;
  try {
    const privateKey = createPrivateKey({ key: document, format: 'jwk' });
    const { crv, x, y } = createPublicKey(privateKey).export({ format: 'jwk' });
    const jwk = { kty: 'EC', crv, x, y, kid, alg: 'ES256', use: 'sig' } as const;
    return { kid, alg: 'ES256', privateKey, jwk, published: [jwk] };
  } catch {
    throw mistake;
  }
}
