import { expect, test } from 'vitest';
import { NO_TRAFFIC } from '../../core/trace/trace.ts';
import { toolStatements } from '../webmcp/statements.ts';
import { misfilledCarts } from './cart-filled.ts';

const cartOf = (id, quantity, rest = {}) => ({ line_items: [{ item: { id }, quantity }], ...rest });
const adding = ([antal, quantity]) => ['add', { artnr: 'cup', antal }, cartOf('cup', quantity)];

function verdictsOn(...calls) {
  const exchanges = calls.map(([operation, input, output], step) => ({
    ...{ id: step, kind: 'tool', from: 'assistant', to: 'page', operation, step, start: 2 * step, end: 2 * step + 1 },
    request: { input, tool: { hints: { readOnly: operation.startsWith('view') } } },
    response: { status: 'completed', output },
  }));
  const trace = { ...NO_TRAFFIC, exchanges, readers: [{ statements: toolStatements }] };
  return [...misfilledCarts(trace)].map(({ kind }) => kind);
}

test.each([
  ['adds', [2, 2], [3, 5], []],
  ['sets', [2, 2], [3, 3], []],
  ['adds one too many', [2, 2], [3, 6], ['fail']],
  ['may have held some before', [2, 3], [1, 4], ['untested']],
  ['takes one of two', [2, 1], [1, 2], ['fail']],
])('a cart that %s', (_, first, second, kinds) => {
  expect(verdictsOn(adding(first), adding(second))).toEqual(kinds);
});

test.each([
  ['add', { qty: 2 }, { note: 'Your cart was updated.' }, ['fail']],
  ['add', { qty: 2 }, { besked: 'Det finns bara 1 kvar.' }, ['untested']],
  ['add', { qty: 2 }, { viesti: 'Tuotetta on vain 1 jäljellä.' }, ['untested']],
  ['add', { qty: 2 }, { viesti: 'Tuotetta on vain yksi jäljellä.' }, ['untested']],
  ['add', { qty: 2 }, { note: 'The cart comes to $1.50.' }, ['fail']],
  ['add', { qty: 2 }, { maxPerOrder: 1 }, ['untested']],
  ['add', { qty: 2 }, { warnings: [] }, ['fail']],
  ['add', { size: 42 }, {}, []],
  ['remove', { qty: 2 }, {}, []],
])('%s with %j leaves one in the cart, beside %j', (tool, input, rest, kinds) => {
  expect(verdictsOn([tool, { id: 'cup', ...input }, cartOf('cup', 1, rest)])).toEqual(kinds);
});

test.each([
  ['ga_till_kassan', {}, cartOf('cup', 2), ['pass']],
  ['ga_till_kassan', {}, cartOf('jug', 2), ['fail']],
  ['view_cart', {}, cartOf('cup', 3), ['fail']],
  ['checkout', {}, cartOf('cup', 1, { message: 'The other one is out of stock.' }), ['untested']],
  ['checkout', { item: 'jug' }, cartOf('jug', 1), []],
  ['reorder', {}, cartOf('jug', 1), []],
  ['view_order', {}, cartOf('jug', 1), []],
])('after two cups were added, %s with %j gives %j', (tool, input, output, kinds) => {
  expect(verdictsOn(adding([2, 2]), [tool, input, output])).toEqual(kinds);
});
