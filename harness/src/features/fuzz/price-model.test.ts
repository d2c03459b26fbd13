import { expect, test } from 'vitest';
import { totalFor } from './price-model.ts';

const whisks = (quantity) => [{ item: 'matcha-whisk', quantity }];
const delivery = { country: 'US', option: 'standard' };

test.each([
  ['a basket in yen', { currency: 'JPY', lines: whisks(2) }, 1500],
  ['tax that ends in a half goes up', { lines: whisks(2), delivery }, 1000 + 500 + 83],
  ['shipping is free from $75 before discounts', { lines: whisks(15), codes: ['WELCOME10'], delivery }, 6750 + 557],
  ['a code that stands alone shuts out later ones', { lines: whisks(2), codes: ['SOLO20', 'TEATIME'] }, 800],
  ['and yields to an earlier one', { lines: whisks(2), codes: ['TEATIME', 'SOLO20'] }, 600],
])('%s', (_, terms, total) => {
  expect(totalFor({ currency: 'USD', codes: [], ...terms })).toBe(total);
});
