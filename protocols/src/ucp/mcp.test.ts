import { expect, test } from 'vitest';
import { outcomeIn } from './mcp.ts';

test('JSON text without a ucp member is the outcome too, unless the tool failed', () => {
  const content = [{ type: 'text', text: '{"id":"co_1"}' }];
  expect(outcomeIn({ result: { content } })).toEqual({ path: ['result', 'content', 0, 'text'], value: { id: 'co_1' } });
  expect(outcomeIn({ result: { content, isError: true } })).toBeUndefined();
});
