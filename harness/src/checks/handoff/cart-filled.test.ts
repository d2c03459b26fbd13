import { expect, test } from 'vitest';
import { NO_TRAFFIC } from '../../core/trace/trace.ts';
import { toolStatements } from '../webmcp/statements.ts';
import { overfilledCarts } from './cart-filled.ts';

const adding = ([antal, quantity], step) => ({
  ...{
    id: step,
    kind: 'tool',
    from: 'assistant',
    to: 'page',
    operation: 'add',
    step,
    start: 2 * step,
    end: 2 * step + 1,
  },
  request: { input: { artnr: 'cup', antal }, tool: { hints: {} } },
  response: { status: 'completed', output: { line_items: [{ item: { id: 'cup' }, quantity }] } },
});

test.each([
  ['adds', [2, 2], [3, 5], []],
  ['sets', [2, 2], [3, 3], []],
  ['adds one too many', [2, 2], [3, 6], ['fail']],
  ['may have held some before', [2, 3], [1, 4], ['untested']],
])('a cart that %s', (_, first, second, kinds) => {
  const trace = { ...NO_TRAFFIC, exchanges: [first, second].map(adding), readers: [{ statements: toolStatements }] };
  expect([...overfilledCarts(trace)].map(({ kind }) => kind)).toEqual(kinds);
});
