import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { CompactSign, compactVerify, exportJWK, flattenedVerify, generateKeyPair } from 'jose';
import { expect, test } from 'vitest';
import { generateSigningKey, jcs } from '../signatures/keys.ts';
import { authorizationFlaw, authorized, checkoutJwt } from './authorization.ts';
import { mandatesFor } from './issue.ts';
import { scopeFlaw } from './scope.ts';
import { verifyMandates } from './verify.ts';

const [merchant, platform] = [generateSigningKey(), generateSigningKey()];
const AT = Date.UTC(2026, 5, 1);
const SHOP = 'https://shop.test';
const terms = (amount = 1500, item = 'thé') => ({
  id: 'chk_1',
  currency: 'USD',
  line_items: [{ item: { id: item, price: 500 }, quantity: 2 }],
  totals: [{ type: 'total', amount }],
});
const checkout = await authorized(terms(), merchant);
const instrument = { id: 'i1', type: 'card', credential: { type: 'token', token: 'tok_1' } };
const sha256 = (text) => createHash('sha256').update(text).digest('base64url');
const decoded = (part) => JSON.parse(Buffer.from(part, 'base64url').toString());

function issue(changes = {}) {
  const approval = { checkout, instrument, merchant: SHOP, limits: {}, at: AT, ...changes };
  return mandatesFor(approval, { url: 'https://assistant.test/profile.json', key: platform });
}

async function flawOf(completion, present = terms(), now = AT) {
  const verified = await verifyMandates(completion, {
    platformKeys: [platform.jwk],
    merchantKeys: [merchant.jwk],
    now,
  });
  return 'code' in verified ? verified : scopeFlaw(verified, present);
}

function signed(claims) {
  return new CompactSign(Buffer.from(JSON.stringify(claims)))
    .setProtectedHeader({ alg: 'ES256', kid: platform.kid })
    .sign(platform.privateKey);
}

test("jose verifies the merchant's signature as a detached JWS over the canonical checkout", async () => {
  const [header, , signature] = checkout.ap2.merchant_authorization.split('.');
  const payload = Buffer.from(jcs(terms())).toString('base64url');
  const { protectedHeader } = await flattenedVerify({ protected: header, payload, signature }, { ...merchant.jwk });
  expect(protectedHeader).toEqual({ alg: 'ES256', kid: merchant.kid });
});

test.each([
  ['ES384', undefined],
  ['ES512', undefined],
  ['RS256', "The merchant's signature does not use ES256, ES384 or ES512."],
])("jose's signature with %s has the flaw: %s", async (alg, reason) => {
  const { privateKey, publicKey } = await generateKeyPair(alg);
  const jws = await new CompactSign(Buffer.from(jcs(terms()))).setProtectedHeader({ alg, kid: 'k' }).sign(privateKey);
  const theirs = { ...terms(), ap2: { merchant_authorization: jws.replace(/\..*\./, '..') } };
  expect((await authorizationFlaw(theirs, [{ ...(await exportJWK(publicKey)), kid: 'k' }]))?.reason).toBe(reason);
});

test('a signature survives any reserialisation, and no added member', async () => {
  await fc.assert(
    fc.asyncProperty(fc.jsonValue(), async (extra) => {
      const sent = JSON.parse(JSON.stringify(await authorized({ ...terms(), extra }, merchant)));
      expect(
        await authorizationFlaw(Object.fromEntries(Object.entries(sent).reverse()), [merchant.jwk]),
      ).toBeUndefined();
      expect((await authorizationFlaw({ ...checkout, extra }, [merchant.jwk]))?.code).toBe(
        'merchant_authorization_invalid',
      );
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a checkout mandate verifies step by step as RFC 9901 says, without the library', async () => {
  const mandate = (await issue()).ap2.checkout_mandate;
  const [jwt, disclosure, binding] = mandate.split('~');
  const claims = JSON.parse(Buffer.from((await compactVerify(jwt, { ...platform.jwk })).payload).toString());
  const [, name, value] = decoded(disclosure);
  expect(name).toBe('checkout_jwt');
  expect(claims).toMatchObject({
    vct: 'mandate.checkout.1',
    _sd: [sha256(disclosure)],
    checkout_hash: sha256(value),
    exp: AT / 1000 + 600,
  });
  await compactVerify(value, { ...merchant.jwk });
  expect((await compactVerify(binding, claims.cnf.jwk)).protectedHeader.typ).toBe('kb+jwt');
  expect(decoded(binding.split('.')[1])).toEqual({
    aud: SHOP,
    nonce: 'chk_1',
    iat: AT / 1000,
    sd_hash: sha256(`${jwt}~${disclosure}~`),
  });
});

test('mandates hold until their last moment, and up to their limit', async () => {
  const completion = await issue({
    limits: { most: { amount: 1500, currency: 'USD' }, merchants: [SHOP], until: AT + 5000 },
  });
  expect(await flawOf(completion, terms(), AT + 4999)).toBeUndefined();
  expect((await flawOf(completion, terms(), AT + 5000))?.code).toBe('mandate_expired');
});

test.each([
  ['The mandate is for another checkout.', {}, { ...terms(), id: 'chk_2' }],
  ['The mandate is for $15.00, and the total is $15.01.', {}, terms(1501)],
  ['The mandate is for $15.00, and the total is €15.00.', {}, { ...terms(), currency: 'EUR' }],
  ['The mandate is for other items than the checkout holds.', {}, terms(1500, 'mug')],
  [
    'The payment mandate breaks its own constraints: $15.00 is over the limit of $14.99.',
    { most: { amount: 1499, currency: 'USD' } },
    terms(),
  ],
  [
    `The payment mandate breaks its own constraints: ${SHOP} is not among the merchants allowed.`,
    { merchants: [] },
    terms(),
  ],
])('out of scope: %s', async (reason, limits, present) => {
  expect(await flawOf(await issue({ limits }), present)).toMatchObject({ code: 'mandate_scope_mismatch', reason });
});

test('the payment mandate of another checkout is refused', async () => {
  const other = await issue({ checkout: await authorized({ ...terms(), id: 'chk_2' }, merchant) });
  expect((await flawOf({ ...(await issue()), payment: other.payment }))?.reason).toBe(
    'The payment mandate belongs to another checkout than the checkout mandate.',
  );
});

test('a mandate whose key binding is cut off, or taken from another, is refused', async () => {
  const [mine, other] = [(await issue()).ap2.checkout_mandate, (await issue()).ap2.checkout_mandate];
  const bare = mine.replace(/[^~]*$/, '');
  for (const checkout_mandate of [bare, bare + other.split('~').at(-1), 'rubbish', 'a.b.c~']) {
    expect((await flawOf({ ap2: { checkout_mandate } }))?.code).toBe('mandate_invalid_signature');
  }
});

test.each([
  ['as a claim', { checkout }],
  [
    'in a delegate payload',
    {
      delegate_payload: [
        {
          vct: 'mandate.checkout.1',
          checkout_jwt: checkoutJwt(checkout),
          checkout_hash: sha256(checkoutJwt(checkout)),
        },
      ],
    },
  ],
])("another platform's mandate with the checkout %s is read", async (_, claims) => {
  expect(await flawOf({ ap2: { checkout_mandate: `${await signed(claims)}~` } })).toBeUndefined();
});
