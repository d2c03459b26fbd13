import { expect, test } from 'vitest';
import { keep, records } from './records.ts';

test('a store forgets the least recently used beyond 2,000', () => {
  const store = records();
  for (let serial = 0; serial < 2000; serial++) store.set(`${serial}`, true);
  store.get('0');
  store.set('one more', true);
  expect([store.size, store.has('0'), store.has('1')]).toEqual([2000, true, false]);
});

test('a record that grows counts for more, and the largest is still kept', () => {
  const store = records();
  const record = {};
  for (let serial = 0; serial < 2000; serial++) keep(store, `${serial}`, record, 'small');
  keep(store, '1999', record, 'x'.repeat(100 * 4096));
  expect(store.size).toBe(1900);
  keep(store, 'huge', record, 'x'.repeat(3000 * 4096));
  expect([store.size, store.has('huge')]).toEqual([901, true]);
});
