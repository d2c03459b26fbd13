import { expect, test } from 'vitest';
import { PLAIN } from '../text/terminal.ts';
import { findingLines } from './failure-text.ts';

const finding = {
  ...{ check: 'ucp/cart-follows-checkout', level: 'error', culprit: 'checkout', from: 'checkout', to: 'assistant' },
  ...{ exchange: 1, pointer: '', occurrences: 1, consequences: [], expected: '1 × mug', actual: '2 × mug' },
};
const exchanges = [
  {
    id: 1,
    operation: 'get_cart',
    request: { method: 'POST', url: 'https://shop.example/mcp' },
    response: { status: 200, headers: {} },
  },
];

test('a finding shows what was expected, what came, and its request', () => {
  expect(findingLines({ ...finding, message: 'The cart was not changed.' }, { exchanges }, PLAIN).slice(1)).toEqual([
    '  The cart was not changed.',
    '    Expected:  1 × mug',
    '    Got:       2 × mug',
    '  POST https://shop.example/mcp → 200 (get_cart)',
  ]);
});

test('what the message says is not repeated', () => {
  const message = 'get_cart gave 2 × mug. Expected 1 × mug.';
  expect(findingLines({ ...finding, message }, { exchanges }, PLAIN).slice(1)).toEqual([
    `  ${message}`,
    '  POST https://shop.example/mcp → 200',
  ]);
});
