import { at, type JsonObject, objectAt, stringAt } from '../json.ts';
import { generateSigningKey, type SigningKey } from '../signatures/keys.ts';
import { checkoutJwt } from './authorization.ts';
import { constraintsFor, type Limits, merchantAt, totalOf } from './limits.ts';
import { digest, present } from './sd-jwt.ts';

export const CHECKOUT_MANDATE = 'mandate.checkout.1';
export const PAYMENT_MANDATE = 'mandate.payment.1';
const LIFETIME_MS = 10 * 60_000;

/** What the buyer has approved. */
export interface Approval {
  /** As the business sent it, with its signature. */
  checkout: unknown;
  instrument: unknown;
  /** The origin of the business's profile. */
  merchant: string;
  limits: Limits;
  at: number;
}

/**
 * The members of a completion that carry the two mandates, signed by the platform on the buyer's word
 * [ap2-mandates > Trusted Platform Provider]. The payment mandate takes the place of the instrument's token, and
 * encloses it.
 */
export async function mandatesFor(approval: Approval, platform: { url: string; key: SigningKey }): Promise<JsonObject> {
  const { checkout, instrument, merchant, limits } = approval;
  const iat = Math.floor(approval.at / 1000);
  const exp = Math.floor(Math.min(approval.at + LIFETIME_MS, limits.until ?? Number.POSITIVE_INFINITY) / 1000);
  const common = { iss: new URL(platform.url).origin, iat, exp };
  const binding = { aud: merchant, nonce: stringAt(checkout, 'id') ?? '', iat };
  const presentation = { issuer: platform.key, holder: generateSigningKey(), binding };
  const jwt = checkoutJwt(checkout);
  const hash = digest(jwt).toString('base64url');
  const payment = {
    ...common,
    vct: PAYMENT_MANDATE,
    transaction_id: hash,
    payee: merchantAt(merchant),
    payment_amount: totalOf(checkout),
    payment_instrument: { id: at(instrument, 'id'), type: at(instrument, 'type') },
    constraints: constraintsFor(limits),
  };
  const credential = objectAt(instrument, 'credential');
  const [checkout_mandate, token] = await Promise.all([
    present({ ...common, vct: CHECKOUT_MANDATE, checkout_hash: hash }, { checkout_jwt: jwt }, presentation),
    present(payment, { payment_token: stringAt(credential, 'token') }, presentation),
  ]);
  return {
    payment: { instruments: [{ ...objectAt(instrument), credential: { ...credential, token } }] },
    ap2: { checkout_mandate },
  };
}
