import { at, type JsonObject, objectAt, sortedJson, stringAt } from '../json.ts';
import { signDetached } from '../signatures/jws.ts';
import { encoded, partOf } from '../signatures/jws-parts.ts';
import { jcs, type SigningKey } from '../signatures/keys.ts';
import type { Flaw } from './flaw.ts';
import { algorithmOf, isSignedBy, keysFor } from './jws.ts';

function payloadOf(checkout: unknown): string {
  const { ap2: _, ...covered } = objectAt(checkout);
  try {
    return jcs(covered);
  } catch {
    // RFC 8785 has no form for half a surrogate pair, which a buyer's name may hold.
    return sortedJson(covered);
  }
}

export function authorizationIn(checkout: unknown): string | undefined {
  return stringAt(checkout, 'ap2', 'merchant_authorization');
}

/** Adds the merchant's detached signature, over all of the checkout but `ap2` [ap2-mandates > Business Authorization]. */
export async function authorized<Checkout extends object>(checkout: Checkout, key: SigningKey): Promise<Checkout> {
  return { ...checkout, ap2: { merchant_authorization: await signDetached(payloadOf(checkout), key) } };
}

async function whyInvalid(jws: string, checkout: unknown, keys: readonly unknown[]): Promise<string | undefined> {
  const [, header, signature] = /^([\w-]+)\.\.([\w-]+)$/.exec(jws) ?? [];
  if (!header || !signature) return 'is no detached JWS, which reads <header>..<signature>';
  if (!algorithmOf(jws)) return 'does not use ES256, ES384 or ES512';
  if (stringAt(partOf(jws, 0), 'kid') === undefined) return 'names no kid';
  const named = keysFor(jws, keys);
  if (named.length === 0) return "names a kid that is not in the business's profile";
  const signed = await isSignedBy(`${header}.${encoded(payloadOf(checkout))}`, signature, named);
  return signed ? undefined : 'does not match the checkout';
}

export async function authorizationFlaw(checkout: unknown, keys: readonly unknown[]): Promise<Flaw | undefined> {
  const jws = authorizationIn(checkout);
  if (jws === undefined) {
    const reason = 'AP2 was negotiated, and the checkout has no ap2.merchant_authorization.';
    return { code: 'merchant_authorization_missing', reason };
  }
  const why = await whyInvalid(jws, checkout, keys);
  return why ? { code: 'merchant_authorization_invalid', reason: `The merchant's signature ${why}.` } : undefined;
}

/** AP2 wants the checkout as a JWT, which is UCP's detached signature with its payload put back. */
export function checkoutJwt(checkout: unknown): string {
  const [header = '', , signature = ''] = authorizationIn(checkout)?.split('.') ?? [];
  return `${header}.${encoded(payloadOf(checkout))}.${signature}`;
}

/** The way back. A JWT whose payload has a signature of its own merely wraps the checkout. */
export function checkoutFrom(jwt: string): JsonObject {
  const checkout = objectAt(partOf(jwt, 1));
  if (at(checkout, 'ap2') !== undefined) return checkout;
  return { ...checkout, ap2: { merchant_authorization: jwt.replace(/\.[^.]*\./, '..') } };
}
