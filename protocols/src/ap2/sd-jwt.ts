import { createHash, randomBytes } from 'node:crypto';
import type { SDJWTConfig, SDJwtInstance } from '@sd-jwt/core';
import { at, isObject, type JsonObject, objectAt, stringAt } from '../json.ts';
import { signJws } from '../signatures/jws.ts';
import { partOf } from '../signatures/jws-parts.ts';
import type { SigningKey } from '../signatures/keys.ts';
import type { Flaw } from './flaw.ts';
import { algorithmOf, isSignedBy, keysFor } from './jws.ts';

/** `alg` is a name from IANA's registry, such as `sha-256`. */
export function digest(data: string | ArrayBuffer, alg = 'sha-256'): Buffer {
  return createHash(alg.replace('sha-', 'sha'))
    .update(typeof data === 'string' ? data : new Uint8Array(data))
    .digest();
}

/** The claims that go as disclosures. */
type Disclosed = { checkout_jwt?: string; payment_token?: string };
const DISCLOSED: (keyof Disclosed)[] = ['checkout_jwt', 'payment_token'];

/** The library is loaded by the first mandate, which most runs never have. */
async function sdJwt(config: SDJWTConfig): Promise<SDJwtInstance<Disclosed>> {
  const library = await import('@sd-jwt/core');
  return new library.SDJwtInstance({ hasher: digest, ...config });
}

/** The library hands over the header and the payload encoded, and `jose` encodes them to the same text again. */
function signerFor(key: SigningKey): (text: string) => Promise<string> {
  return async (text) => {
    const payload = Buffer.from(text.slice(text.indexOf('.') + 1), 'base64url');
    return (await signJws(payload, objectAt(partOf(text, 0)), key)).signature;
  };
}

export function isSdJwt(token: unknown): token is string {
  return typeof token === 'string' && /^[\w-]+\.[\w-]+\.[\w-]*~/.test(token);
}

export interface Presentation {
  issuer: SigningKey;
  /** The key that the credential is bound to. */
  holder: SigningKey;
  binding: { aud: string; nonce: string; iat: number };
}

/** Issues an SD-JWT in which the members of `disclosed` are disclosures, and presents all of it with key binding. */
export async function present(
  claims: JsonObject,
  disclosed: Disclosed,
  { issuer, holder, binding }: Presentation,
): Promise<string> {
  const library = await sdJwt({
    signer: signerFor(issuer),
    signAlg: issuer.alg,
    kbSigner: signerFor(holder),
    kbSignAlg: holder.alg,
    saltGenerator: (length) => randomBytes(length).toString('base64url'),
  });
  const names = DISCLOSED.filter((name) => disclosed[name] !== undefined);
  const payload = { ...claims, ...disclosed, cnf: { jwk: holder.jwk } };
  const issued = await library.issue<Disclosed>(
    payload,
    { _sd: names },
    { header: { typ: 'dc+sd-jwt', kid: issuer.kid } },
  );
  return library.present(issued, Object.fromEntries(names.map((name) => [name, true])), { kb: { payload: binding } });
}

export interface Opened {
  claims: JsonObject;
  /** The claims of the key-binding JWT. */
  binding: JsonObject;
}

/**
 * Verifies the issuer's signature, the disclosures and the key binding, and leaves time to the caller. UCP's own
 * example admits a platform's SD-JWT without key binding, so one is required only where `cnf` names a key. Without
 * `issuerKeys` the issuer's signature is taken on trust, and of a chain of delegations the last link is read.
 */
export async function open(token: string, name: string, issuerKeys?: readonly unknown[]): Promise<Opened | Flaw> {
  const invalid = (why: string): Flaw => ({ code: 'mandate_invalid_signature', reason: `The ${name} ${why}.` });
  if (!isSdJwt(token)) return invalid('is no SD-JWT');
  if (token.includes('~~')) {
    const last = issuerKeys ? undefined : await open(token.slice(token.lastIndexOf('~~') + 2), name);
    return last && !('code' in last) ? last : { ...invalid('is a chain of delegated SD-JWTs'), unverifiable: true };
  }
  const keys = issuerKeys && keysFor(token, issuerKeys);
  if (keys?.length === 0) {
    // A wallet's issuer may have signed it, whom a business trusts by other means.
    const reason = `The ${name} is not signed with a key of the platform's profile.`;
    return { code: 'agent_missing_key', reason, unverifiable: true };
  }
  const library = await sdJwt({
    verifier: (text, signature) => !keys || isSignedBy(text, signature, keys),
    kbVerifier: (text, signature, payload) => {
      const holder = at(payload, 'cnf', 'jwk');
      // A wallet may name its key in another way, or sign with another algorithm.
      return (!keys && !(holder && algorithmOf(text))) || isSignedBy(text, signature, [holder]);
    },
  });
  const bindingJwt = token.slice(token.lastIndexOf('~') + 1);
  const bound = bindingJwt !== '' || at(partOf(token, 1), 'cnf') !== undefined;
  // UCP gives the business no way to hand out a nonce. The checkout inside the mandate does that job.
  const keyBindingNonce = bound ? stringAt(partOf(bindingJwt, 1), 'nonce') || 'none' : undefined;
  try {
    const { payload, kb } = await library.verify(token, { keyBindingNonce, skewSeconds: Number.MAX_SAFE_INTEGER });
    return { claims: isObject(payload) ? payload : {}, binding: objectAt(kb?.payload) };
  } catch (error) {
    return invalid(`fails verification (${stringAt(error, 'message')})`);
  }
}
