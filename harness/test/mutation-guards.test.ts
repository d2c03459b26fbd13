import { expect, test } from 'vitest';
import { guardsIn, instrumented } from '../bench/mutation/guards.ts';

const SOURCE = `
function refuse(why) { throw new Error(why); }
function find(id, user) { return id === 'one' && user === 'owner' ? id : undefined; }
function buy(id, user, count) {
  if (count < 1 || count > 9) return { status: 400 };
  if (count === 2) return { status: 201, total: 500 };
  return { status: 200, id: find(id, user) ?? refuse('not found') };
}`;
const guards = guardsIn(new Map([['shop.ts', SOURCE]]));

test('each part of a condition that leads to a refusal is a guard, through calls too', () => {
  expect(guards.map(({ id }) => id)).toEqual([
    "shop.ts find: unless id === 'one'",
    "shop.ts find: unless user === 'owner'",
    'shop.ts buy: if count < 1',
    'shop.ts buy: if count > 9',
    'shop.ts buy: unless find(id, user)',
  ]);
});

test('a disabled guard lets its request through, and the others still refuse', () => {
  const through = (id, refusesOn, value) => (id.endsWith("user === 'owner'") ? !refusesOn : value);
  const buy = new Function('throughGuard', `${instrumented(SOURCE, guards)}; return buy;`)(through);
  expect(buy('one', 'stranger', 1)).toEqual({ status: 200, id: 'one' });
  expect(buy('one', 'owner', 10)).toEqual({ status: 400 });
  expect(() => buy('two', 'owner', 1)).toThrow('not found');
});
