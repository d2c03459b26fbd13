import { expect, test } from 'vitest';
import { requestsFor } from './a2a-inputs.ts';

const target = { url: 'https://agent.example/api', binding: 'HTTP+JSON', version: '0.3' };

test('over HTTP+JSON a message of 0.3 is varied in the names of its proto', () => {
  const message = { messageId: 'm', role: 'ROLE_USER', parts: [{ text: 'Hello' }] };
  const bodies = requestsFor(target, 'SendMessage', { message }, true).map(({ options }) => JSON.parse(options.text));
  const contents = bodies.map((body) => body.message?.content);
  for (const content of [undefined, 'text', [], [{ text: {} }], [{ text: 'Hello' }]])
    expect(contents).toContainEqual(content);
  expect(bodies.map((body) => body.configuration?.blocking)).toContain('text');
  expect(bodies.some((body) => body.jsonrpc || body.message?.parts)).toBe(false);
});

test('over HTTP+JSON a read of 0.3 is varied in its query', () => {
  const requests = requestsFor(target, 'GetTask', { id: 'none' }, false);
  expect(requests.map(({ options }) => options.exact.historyLength)).toEqual(expect.arrayContaining(['two', 1.5]));
});
