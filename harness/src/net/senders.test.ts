import { expect, test } from 'vitest';
import { senderNamer } from './senders.ts';

function exchange(to, operation, start, end, answer, headers = {}) {
  const [from, protocol] = to === 'agent' ? ['assistant', 'a2a'] : ['caller', 'ucp'];
  const request = { method: 'POST', url: 'http://shop.test/checkout-sessions', headers, body: '{}' };
  const response = { status: 200, headers: {}, body: JSON.stringify(answer) };
  return { kind: 'http', from, to, protocol, operation, start, end, request, response };
}
const toAgent = (start, end, id?, operation = 'SendMessage') => exchange('agent', operation, start, end, { id });
const create = (start, end, id?, headers?) => exchange('checkout', 'create_checkout', start, end, { id }, headers);

test.each([
  ['a call by itself', [create(0, 1, 'a')], ['caller']],
  ['a signed call by itself', [create(0, 1, 'a', { signature: 's', 'signature-input': 'i' })], ['assistant']],
  ['a call while the agent works', [toAgent(0, 3), create(1, 2)], ['agent']],
  ['a call that outlasts the agent', [toAgent(0, 2), create(1, 3, 'a')], ['caller']],
  [
    'two calls, of which the agent shows one',
    [toAgent(0, 5, 'b'), create(1, 2, 'a'), create(3, 4, 'b')],
    ['caller', 'agent'],
  ],
  ['a client that also calls by itself', [create(0, 1, 'a'), toAgent(2, 5), create(3, 4, 'b')], ['caller', 'caller']],
  ['two clients', [create(0, 1, 'a'), toAgent(2, 5), create(3, 4, 'b', { 'x-api-key': 'k' })], ['caller', 'agent']],
])('the senders of %s', (_, exchanges, senders) => {
  senderNamer('caller')(exchanges);
  expect(exchanges.filter(({ to }) => to === 'checkout').map(({ from }) => from)).toEqual(senders);
});

test('a call that overlaps two requests to the agent is not taken for its, when both are accounted for', () => {
  const name = senderNamer('caller');
  const [first, second] = [toAgent(0, 7, 'a', 'create_checkout'), toAgent(3, Infinity, 'b', 'create_checkout')];
  const exchanges = [first, create(1, 2, 'a'), second, create(4, 5, 'other')];
  name(exchanges);
  second.end = 10;
  exchanges.push(create(8, 9, 'b'));
  name(exchanges);
  expect(exchanges.filter(({ to }) => to === 'checkout').map(({ from }) => from)).toEqual(['agent', 'caller', 'agent']);
});

test("a call is named once the agent's call around it has ended", () => {
  const name = senderNamer('caller');
  const [front, inner] = [toAgent(0, Infinity, 'a'), create(1, 2, 'a')];
  name([front, inner]);
  expect(inner.from).toBe('caller');
  front.end = 3;
  name([front, inner]);
  expect(inner.from).toBe('agent');
});
