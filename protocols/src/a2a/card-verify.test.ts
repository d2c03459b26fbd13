import { generateKeyPair, sign } from 'node:crypto';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { FlattenedSign, flattenedVerify } from 'jose';
import { describe, expect, test } from 'vitest';
import vectors from '../../test/fixtures/agent-cards.json' with { type: 'json' };
import { generateSigningKey } from '../signatures/keys.ts';
import { CARD_FORMS, canonicalCard } from './card-forms.ts';
import { signCard, trustedKeyUrls } from './card-signature.ts';
import { readCard } from './card-verify.ts';

const CARD_URL = 'https://copper-kettle.example/.well-known/agent-card.json';
const JKU = 'https://copper-kettle.example/jwks.json';
const { signatures: _, ...CARD } = vectors.cases[0].card;
const read = (card, keys) => readCard(JSON.stringify(card), { keys, cardUrl: CARD_URL });
const encoded = (text) => Buffer.from(text).toString('base64url');

describe.each([...vectors.cases, ...vectors.disputed])('the vector $id', (vector) => {
  test(`is ${vector.expect}`, async () => {
    const reading = await read(vector.card, vector.jwks.keys);
    expect(reading.status).toBe(vector.expect);
    const verified = reading.signatures.filter(({ form }) => form);
    const formsOf = ({ payload }) => CARD_FORMS.filter((form) => canonicalCard(vector.card, form) === payload);
    expect(verified.flatMap(formsOf)).toEqual(vector.verifiesUnder);
    if (vector.uncovered) expect(reading).toMatchObject({ form: vector.signedAs, uncovered: vector.uncovered });
  });

  test.runIf(vector.canonical)('has the canonical texts that the SDKs made', () => {
    for (const form of CARD_FORMS)
      expect(canonicalCard(vector.card, form), form).toBe(vector.canonical[form] ?? vector.canonical.spec);
  });
});

test.each([
  ['ES256', 'ec', { namedCurve: 'P-256' }],
  ['ES384', 'ec', { namedCurve: 'P-384' }],
  ['EdDSA', 'ed25519', {}],
  ['RS256', 'rsa', { modulusLength: 2048 }],
  ['PS256', 'rsa', { modulusLength: 2048 }],
])('a card that jose signs with %s verifies, until it is edited', async (alg, type, options) => {
  const { privateKey, publicKey } = await promisify(generateKeyPair)(type, options);
  const { payload: _, ...entry } = await new FlattenedSign(Buffer.from(canonicalCard(CARD, 'spec')))
    .setProtectedHeader({ alg, kid: 'k' })
    .sign(privateKey);
  const keys = [
    { kty: 'unheard-of', kid: 'other' },
    { ...publicKey.export({ format: 'jwk' }), kid: 'k' },
  ];
  expect((await read({ ...CARD, signatures: [entry] }, keys)).status).toBe('valid');
  expect((await read({ ...CARD, version: '2', signatures: [entry] }, keys)).status).toBe('invalid');
});

test('a card signed with Ed448, which jose lacks, verifies until it is edited', async () => {
  const { privateKey, publicKey } = await promisify(generateKeyPair)('ed448', {});
  const header = encoded(JSON.stringify({ alg: 'EdDSA', kid: 'k' }));
  const signature = encoded(sign(null, Buffer.from(`${header}.${encoded(canonicalCard(CARD, 'spec'))}`), privateKey));
  const card = { ...CARD, signatures: [{ protected: header, signature }] };
  const keys = [{ ...publicKey.export({ format: 'jwk' }), kid: 'k' }];
  expect((await read(card, keys)).status).toBe('valid');
  expect((await read({ ...card, version: '2' }, keys)).status).toBe('invalid');
});

test('jose verifies a card that we sign', async () => {
  const key = generateSigningKey();
  const { signatures } = await signCard(CARD, key, JKU);
  const { protectedHeader } = await flattenedVerify(
    { ...signatures[0], payload: encoded(vectors.cases[0].canonical.spec) },
    key.jwk,
  );
  expect(protectedHeader).toEqual({ alg: 'ES256', typ: 'JOSE', kid: key.kid, jku: JKU });
});

describe('a failure says at which step it happened', () => {
  const [key, other] = [generateSigningKey(), generateSigningKey()];
  const stepOf = async (card, keys) => (await read(card, keys)).signatures[0].failure?.step;

  test.each([
    ['an unknown kid', {}, [other.jwk], 'key'],
    ['a kid that names another key of the set', { kid: other.kid }, [key.jwk, other.jwk], 'other-key'],
    ['HS256', { alg: 'HS256' }, [key.jwk], 'algorithm'],
    ['an algorithm that the key cannot make', { alg: 'ES384' }, [key.jwk], 'algorithm'],
    ['a key that is for encryption', {}, [{ ...key.jwk, use: 'enc' }], 'algorithm'],
    ['a key in its own header', { jwk: key.jwk }, [other.jwk], 'key'],
    ['a critical extension', { crit: ['b64'], b64: false }, [key.jwk], 'header'],
    ['a foreign jku', { jku: 'https://elsewhere.example/jwks.json' }, undefined, 'foreign-jku'],
    ['no keys at all', { jku: undefined }, undefined, 'no-keys'],
    ['nothing, for a foreign jku and a pinned key', { jku: 'https://cdn.example/k' }, [key.jwk], undefined],
  ])('%s', async (_, header, keys, step) => {
    expect(await stepOf(await signCard(CARD, key, JKU, { header }), keys)).toBe(step);
  });

  test('DER', async () => {
    const header = encoded(JSON.stringify({ alg: 'ES256', kid: key.kid }));
    const der = sign('sha256', Buffer.from(`${header}.${encoded(canonicalCard(CARD, 'spec'))}`), key.privateKey);
    expect(await stepOf({ ...CARD, signatures: [{ protected: header, signature: encoded(der) }] }, [key.jwk])).toBe(
      'encoding',
    );
  });

  test('a member that is there twice, of which a parser keeps the signed one', async () => {
    const text = JSON.stringify(await signCard(CARD, key, JKU)).replace('{', '{"n\\u0061me":"Another shop",');
    expect(await readCard(text, { keys: [key.jwk] })).toMatchObject({
      status: 'invalid',
      reason: 'the card has the member "name" twice, and only one can be signed',
    });
  });

  test('a lone surrogate', async () => {
    expect(await stepOf({ ...(await signCard(CARD, key, JKU)), name: '\ud800' }, [key.jwk])).toBe('card');
  });
});

test("only a jku on the card's own origin is to be fetched", () => {
  const urls = [JKU, 'http://copper-kettle.example/k', 'https://copper-kettle.example@elsewhere.example/k', '/k'];
  const signatures = urls.map((jku) => ({ protected: encoded(JSON.stringify({ jku })) }));
  expect(trustedKeyUrls({ signatures }, CARD_URL)).toEqual([JKU]);
});

test('whatever params hold is signed, and rubbish for a signature is refused', async () => {
  const key = generateSigningKey();
  const withParams = (card, value) => ({ ...card, capabilities: { extensions: [{ params: { value } }] } });
  await fc.assert(
    fc.asyncProperty(fc.jsonValue(), async (value) => {
      const signed = await signCard(withParams(CARD, value), key, JKU);
      expect((await read(signed, [key.jwk])).status).toBe('valid');
      expect((await read(withParams(signed, [value, 1]), [key.jwk])).status).toBe('invalid');
      expect((await read({ ...CARD, signatures: [value] }, [value])).status).toBe('invalid');
    }),
    { seed: 1, numRuns: 50 },
  );
});
