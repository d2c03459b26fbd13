import { at, isObject, type JsonObject, listAt, numberAt, stringAt } from '../json.ts';
import { partOf } from '../signatures/jws-parts.ts';
import { selectedIn } from '../ucp/request-form.ts';
import { authorizationFlaw, checkoutFrom } from './authorization.ts';
import type { Flaw } from './flaw.ts';
import { CHECKOUT_MANDATE, PAYMENT_MANDATE } from './issue.ts';
import { digest, isSdJwt, type Opened, open } from './sd-jwt.ts';

export interface Verifier {
  /** Without them, all is verified but the signature of a mandate's issuer. */
  platformKeys?: readonly unknown[];
  merchantKeys: readonly unknown[];
  now: number;
}

/** What a completion's mandates say, once their signatures and times have been verified. */
export interface Mandates {
  /** The checkout that the buyer approved. */
  checkout: JsonObject;
  /** Absent if the token is no SD-JWT: a handler may wrap the mandate in a form of its own. */
  payment?: JsonObject;
}

export function chosenInstrument(completion: unknown): unknown {
  return selectedIn(listAt(completion, 'payment', 'instruments'));
}

/** AP2 puts a mandate's content among the claims, or in the `delegate_payload` of the SD-JWT or of its key binding. */
async function contentOf(
  token: string,
  vct: string,
  verifier: Verifier,
): Promise<{ content: JsonObject; all: Opened } | Flaw> {
  const name = vct === CHECKOUT_MANDATE ? 'checkout mandate' : 'payment mandate';
  const opened = await open(token, name, verifier.platformKeys);
  if ('code' in opened) return opened;
  const { claims, binding } = opened;
  const delegated = [...listAt(claims, 'delegate_payload'), ...listAt(binding, 'delegate_payload')];
  const content = delegated.filter(isObject).find((one) => one.vct === vct) ?? claims;
  const exp = Math.min(...[claims, binding, content].map((one) => numberAt(one, 'exp') ?? Number.POSITIVE_INFINITY));
  if (exp * 1000 <= verifier.now) return { code: 'mandate_expired', reason: `The ${name} has expired.` };
  return { content, all: opened };
}

function mismatch(reason: string): Flaw {
  return { code: 'mandate_scope_mismatch', reason, approximate: true };
}

/** Whether claims have a checkout's members in some other place, or a text that is long enough to encode them. */
function mayHoldCheckout(claims: Opened): boolean {
  return /line_items|merchant_authorization|[\w+/-]{200}/.test(JSON.stringify(claims));
}

/** Whether a hash is that of the checkout's JWT, under the algorithm of the SD-JWT that states it. */
function isHashOf(jwt: string, hash: unknown, token: string): boolean {
  return hash === digest(jwt, stringAt(partOf(token, 1), '_sd_alg')).toString('base64url');
}

/** All that can be verified without the checkout's present state [ap2-mandates > Business Verification]. */
export async function verifyMandates(completion: unknown, verifier: Verifier): Promise<Mandates | Flaw> {
  const mandate = stringAt(completion, 'ap2', 'checkout_mandate');
  if (!mandate) {
    return { code: 'mandate_required', reason: 'AP2 was negotiated, and the completion has no ap2.checkout_mandate.' };
  }
  const read = await contentOf(mandate, CHECKOUT_MANDATE, verifier);
  if ('code' in read) return read;
  const jwt = stringAt(read.content, 'checkout_jwt');
  // UCP says only that the mandate holds the checkout, and some put it there as it is.
  const checkout = jwt ? checkoutFrom(jwt) : read.content.checkout;
  if (!isObject(checkout)) {
    return { ...mismatch('The checkout mandate discloses no checkout.'), unverifiable: mayHoldCheckout(read.all) };
  }
  if (jwt && !isHashOf(jwt, read.content.checkout_hash, mandate)) {
    return mismatch("The mandate's checkout_hash is not the hash of its checkout_jwt.");
  }
  const unsigned = await authorizationFlaw(checkout, verifier.merchantKeys);
  if (unsigned) {
    const reason = "The checkout in the mandate does not bear the merchant's valid signature.";
    return { code: 'merchant_authorization_invalid', reason, approximate: true };
  }

  const token = at(chosenInstrument(completion), 'credential', 'token');
  if (!isSdJwt(token)) return { checkout };
  const paid = await contentOf(token, PAYMENT_MANDATE, verifier);
  if ('code' in paid) return { ...paid, approximate: true };
  if (paid.content.vct !== PAYMENT_MANDATE) return { checkout };
  if (jwt && !isHashOf(jwt, paid.content.transaction_id, token)) {
    return mismatch('The payment mandate belongs to another checkout than the checkout mandate.');
  }
  return { checkout, payment: paid.content };
}
