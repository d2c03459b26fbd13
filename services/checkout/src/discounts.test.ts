import { expect, test } from 'vitest';
import { reductionsFor } from './discounts.ts';
import { inventoryOf } from './inventory.ts';
import { TEA_SHOP } from './tea-shop.ts';

const basket = (id, quantity) => [{ id: 'li_1', item: inventoryOf(TEA_SHOP).get(id), quantity }];

test.each([
  [['NOPE'], 'invalid'],
  [['SUMMER25'], 'expired'],
  [['TEATIME', 'teatime'], 'already_applied'],
  [['TEATIME', 'SOLO20'], 'combination_disallowed'],
  [['SOLO20', 'TEATIME'], 'combination_disallowed'],
  [['MEMBER15'], 'user_not_logged_in'],
  [['BIGBASKET'], 'user_ineligible'],
  [['FREESHIP'], 'not_applicable'],
])('the last of %j is refused as %s', (codes, reason) => {
  const { applied, messages } = reductionsFor(TEA_SHOP, { codes }, basket('assam', 1));
  expect(applied).toHaveLength(codes.length - 1);
  expect(messages).toMatchObject([{ code: `discount_code_${reason}`, path: `$.discounts.codes[${codes.length - 1}]` }]);
});

test('an offer, a claim and codes stack in that order, each on what is left', () => {
  const entitled = { codes: ['TEATIME', 'MEMBER15'], claims: ['example.seamline.store_card'], signedIn: true };
  const { applied } = reductionsFor(TEA_SHOP, entitled, basket('sand-timer', 3));
  expect(applied.map(({ priority, amount, code, automatic }) => [priority, amount, code ?? automatic])).toEqual([
    [1, 599, true],
    [2, 120, true],
    [3, 342, 'MEMBER15'],
    [4, 400, 'TEATIME'],
  ]);
});
