import { expect, test } from 'vitest';
import { activeFor, intersect } from './negotiate.ts';

const at = (...versions) => versions.map((version) => ({ version }));
const child = (parents) => [{ version: '1', extends: parents }];

test('the latest shared version wins, and a name without one is dropped', () => {
  const shared = intersect({ a: at('3', '1', '2'), b: at('1') }, { a: at('1', '2'), b: at('2') });
  expect([...shared]).toEqual([['a', { version: '2', parents: [] }]]);
});

test('orphans are pruned until none is left, and one parent is enough', () => {
  const business = {
    grandchild: child('orphan'),
    orphan: child('gone'),
    kept: child(['gone', 'root']),
    root: at('1'),
    gone: at('1'),
  };
  const { gone: _, ...platform } = business;
  expect([...intersect(business, platform).keys()]).toEqual(['kept', 'root']);
});

test('an operation gets its root and what extends that', () => {
  const registry = { checkout: at('1'), cart: at('1'), shipping: child('checkout'), lockers: child('shipping') };
  expect([...activeFor('checkout', intersect(registry, registry)).keys()]).toEqual(['checkout', 'shipping', 'lockers']);
});
