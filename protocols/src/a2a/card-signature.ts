import { base64url, decodeProtectedHeader, FlattenedSign, flattenedVerify } from 'jose';
import { isObject, type JsonObject, listAt, stringAt } from '../json.ts';
import type { SigningKey } from '../signatures/keys.ts';
import { specForm } from './card-form.ts';

const ALGORITHMS = ['ES256', 'ES384', 'EdDSA', 'RS256', 'PS256'];

export async function signCard(card: JsonObject, key: SigningKey, jku: string): Promise<JsonObject> {
  const jws = await new FlattenedSign(new TextEncoder().encode(specForm(card)))
    .setProtectedHeader({ alg: key.alg, typ: 'JOSE', kid: key.kid, jku })
    .sign(key.privateKey);
  return { ...card, signatures: [{ protected: jws.protected, signature: jws.signature }] };
}

function headerOf(signature: unknown): JsonObject {
  try {
    return decodeProtectedHeader({ protected: stringAt(signature, 'protected') });
  } catch {
    return {};
  }
}

/** The key sets that may vouch for a card. The signer picks `jku`, so only the card's own origin counts. */
export function trustedKeyUrls(card: unknown, cardUrl: string): string[] {
  const urls = listAt(card, 'signatures').flatMap((signature) => stringAt(headerOf(signature), 'jku') ?? []);
  return [...new Set(urls)].filter((url) => URL.parse(url)?.origin === new URL(cardUrl).origin);
}

export type CardVerdict = { status: 'valid' } | { status: 'unsigned' } | { status: 'invalid'; reason: string };

async function failureOf(signature: unknown, payload: string, keys: readonly unknown[]): Promise<string | undefined> {
  const { alg, kid } = headerOf(signature);
  if (typeof alg !== 'string' || !ALGORITHMS.includes(alg))
    return `the algorithm ${JSON.stringify(alg)} is not allowed`;
  if (typeof kid !== 'string') return 'its protected header has no kid';
  const key = keys.find((one) => stringAt(one, 'kid') === kid);
  if (!isObject(key)) return `no trusted key has the kid ${JSON.stringify(kid)}`;
  const jws = {
    protected: stringAt(signature, 'protected'),
    signature: stringAt(signature, 'signature') ?? '',
    payload,
  };
  return flattenedVerify(jws, { ...key }).then(
    () => undefined,
    () => 'the card is not what its key signed',
  );
}

/** One good signature is enough (§8.4.3). */
export async function verifyCard(card: JsonObject, keys: readonly unknown[]): Promise<CardVerdict> {
  const signatures = listAt(card, 'signatures');
  if (signatures.length === 0) return { status: 'unsigned' };
  const payload = base64url.encode(specForm(card));
  const failures = await Promise.all(signatures.map((signature) => failureOf(signature, payload, keys)));
  return failures.includes(undefined) ? { status: 'valid' } : { status: 'invalid', reason: failures.join('; ') };
}
