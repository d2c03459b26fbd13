import fc from 'fast-check';
import { expect, test } from 'vitest';
import { grouped, timeline } from './lookup.ts';

test('items are grouped in their order', () => {
  expect([...grouped(['ab', 'c', 'de'], ({ length }) => length)]).toEqual([
    [2, ['ab', 'de']],
    [1, ['c']],
  ]);
});

test('a timeline finds what a search of the list finds, in whatever order the ticks are', () => {
  const tick = fc.oneof(fc.nat(20), fc.constant(Number.POSITIVE_INFINITY));
  const property = fc.property(fc.array(fc.record({ tick })), tick, (items, now) => {
    const { lastBefore, firstAfter } = timeline(items, (one) => one.tick);
    expect(lastBefore(now)).toBe(items.findLast((one) => one.tick < now));
    expect(firstAfter(now)).toBe(items.find((one) => one.tick > now));
  });
  fc.assert(property, { seed: 1 });
});
