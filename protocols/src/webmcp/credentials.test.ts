import { expect, test } from 'vitest';
import { credentialsIn } from './credentials.ts';

const kindsIn = (output) => credentialsIn(output).map(({ kind, certain }) => [kind, certain]);

test('a credential is found by its form or its name, in wrapped JSON too', () => {
  const text = JSON.stringify({ card: { number: '4242 4242 4242 4242' }, sessionToken: 'abc123' });
  expect(kindsIn({ content: [{ text }], note: `key sk_${'live'}_${'a'.repeat(20)}` })).toEqual([
    ['a card number', true],
    ['a member named sessionToken', false],
    ['a secret API key', true],
  ]);
});

test('a cursor, an order number and a masked value are no credentials', () => {
  const output = { token: 'page-2', order: { number: '4242424242424242' }, password: '****', card: '•••• 4242' };
  expect(kindsIn(output)).toEqual([]);
});
