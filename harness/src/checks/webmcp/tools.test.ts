import { expect, test } from 'vitest';
import { seemsToSucceed } from './successes.ts';
import { failed } from './tools.ts';

const answering = (output) => ({
  request: { url: 'https://shop.example/' },
  response: { status: 'completed', output },
});

test.each([
  ['Error coins, 3 in stock', false, true],
  ['Error: no cart', false, false],
  ['Fehler: kein Warenkorb', false, false],
  [{ isError: true, content: [{ type: 'text', text: 'Ingen varukorg' }] }, true, false],
])('the answer %j has failed: %s, and seems to succeed: %s', (output, hasFailed, succeeds) => {
  expect([failed(answering(output)), seemsToSucceed(answering(output))]).toEqual([hasFailed, succeeds]);
});
