import { expect, test } from 'vitest';
import { wishIn } from './phrases.ts';

test.each([
  ['add two mugs', { wants: 'add', query: 'mugs', quantity: 2 }],
  ['Please add 12 blue mugs to my cart!', { wants: 'add', query: 'blue mugs', quantity: 12 }],
  ["I'd like a whisk.", { wants: 'add', query: 'whisk', quantity: 1 }],
  ['buy some sencha', { wants: 'add', query: 'sencha', quantity: 1 }],
  ['Do you sell mugs?', { wants: 'search', query: 'mugs' }],
  ['remove the mugs from my basket', { wants: 'remove', query: 'mugs' }],
  ['show me my cart', { wants: 'show' }],
  ['Cancel my order', { wants: 'cancel' }],
])('"%s" is understood', (text, wish) => {
  expect(wishIn(text)).toEqual(wish);
});

test.each(['', 'pay now', 'do not add mugs', 'add zero mugs', 'add 3'])('"%s" asks for nothing', (text) => {
  expect(wishIn(text)).toBeUndefined();
});
