import { expect, test } from 'vitest';
import { says } from './meanings.ts';

test.each([
  ['styckpris', true],
  ['eenheidsprijs', true],
  ['unitPrice', true],
  ['enterprise', false],
])('%s names a price: %s', (name, named) => {
  expect(says(name, 'price')).toBe(named);
});
