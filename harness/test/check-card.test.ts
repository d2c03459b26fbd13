import { expect, test } from 'vitest';
import vectors from '../../protocols/test/fixtures/agent-cards.json' with { type: 'json' };
import { folderWith, seamline } from './cli.ts';

function folderFor(id: string, save = (text: string) => text) {
  const { card, jwks } = vectors.cases.find((one) => one.id === id);
  return folderWith({ 'card.json': save(JSON.stringify(card, null, 2)), 'keys.json': save(JSON.stringify(jwks)) });
}

async function verdict(folder, flags = ['--jwks', 'keys.json']) {
  const { code, stdout } = await seamline(['check', 'card.json', '--json', ...flags], folder);
  const [{ checks, findings }] = JSON.parse(stdout).runs;
  const status = checks.find(({ id }) => id === 'a2a/card-signature').status;
  return [code, status, ...findings.map(({ check, message }) => `${check}: ${message}`)];
}

test.each([
  ['plain-es256', [0, 'passed']],
  ['alg-none', [1, 'failed', 'a2a/card-signature: No signature verifies: the algorithm "none" is not allowed.']],
  [
    'no-signatures',
    [
      0,
      'inapplicable',
      'a2a/card-signed: The card has no signature. The spec allows that, but a client cannot tell whether the card was edited.',
    ],
  ],
  [
    'js-object-schemes-dropped',
    [
      0,
      'warned',
      'a2a/card-signature: The card verifies only in the js-sdk-object form, which drops securitySchemes, unknown members and empty values. It leaves unsigned, for anyone to add or change: /securitySchemes.',
    ],
  ],
])('check judges the card %s in a file', async (id, expected) => {
  expect(await verdict(folderFor(id))).toEqual(expected);
});

test('a card and keys saved with a BOM and CRLF verify like clean ones', async () => {
  const folder = folderFor('unicode-and-key-order', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`);
  expect(await verdict(folder)).toEqual([0, 'passed']);
});

test('without keys a signature is untested, and not passed', async () => {
  expect(await verdict(folderFor('plain-es256'), [])).toEqual([0, 'untested']);
});

test('a file that holds no keys is a mistake in the arguments', async () => {
  const { code, stderr } = await seamline(['check', 'card.json', '--jwks', 'card.json'], folderFor('plain-es256'));
  expect([code, stderr]).toEqual([
    2,
    'card.json holds no keys. Expected a key set: {"keys": [{"kty": …, "kid": …}]}.\n',
  ]);
});

test('so is a URL in place of that file', async () => {
  const args = ['check', 'card.json', '--jwks', 'https://shop.example/jwks.json'];
  expect(await seamline(args, folderFor('plain-es256'))).toMatchObject({
    code: 2,
    stderr: '--jwks takes a file. Save the key set from that URL, and name the file.\n',
  });
});
