import fc from 'fast-check';
import { expect, test } from 'vitest';
import { searchFor } from './text-search.ts';

test('it finds exactly the words that a text includes', () => {
  const unit = fc.constantFrom('a', 'q', '\uffff');
  const words = fc.uniqueArray(fc.string({ unit, minLength: 7, maxLength: 9 }));
  fc.assert(
    fc.property(words, fc.string({ unit, maxLength: 2000, size: 'max' }), (all, text) => {
      expect(searchFor(all)(text).sort()).toEqual(all.filter((word) => text.includes(word)).sort());
    }),
    { seed: 1 },
  );
});
