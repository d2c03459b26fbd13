import { expect, test } from 'vitest';
import { moneyTimes } from '../src/checks/faults/stock-edits.ts';
import { bed, lines } from './bed.ts';
import { faultOf } from './plans.ts';

const totals = (amounts) => ({
  set: '$.totals',
  to: Object.entries(amounts).map(([type, amount]) => ({ type, amount })),
});
const applied = (discount) => ({ merge: '$', with: { discounts: { applied: [{ automatic: true, ...discount }] } } });

/** The root findings when the business's new checkout is edited, each with the messages of its consequences. */
async function findingsUnder(response, quantities, currency?) {
  const faults = [faultOf('checkout', { on: { operation: 'create_checkout' }, response })];
  const { rest, judged } = await bed({ currency, faults });
  await rest('lookup_catalog', { ids: Object.keys(quantities) });
  await rest('create_checkout', lines(quantities));
  const { findings } = await judged();
  return findings.map((one) => ({ ...one, consequences: one.consequences.map(({ message }) => message) }));
}

test('a discount with the wrong sign is named, with what the entries add up to', async () => {
  const edits = [totals({ subtotal: 4000, discount: 400, total: 3600 }), applied({ title: 'Voucher', amount: 400 })];
  const [finding, ...others] = await findingsUnder(edits, { 'matcha-whisk': 8 });
  expect(finding).toMatchObject({ check: 'ucp/response-schema', culprit: 'checkout' });
  expect(finding.message).toContain('Expected a negative amount, as discounts have from 2026-04-08 on');
  expect(finding.consequences).toContain('This amount is $36.00, and its parts add up to $44.00.');
  expect(others).toEqual([]);
});

test.each([
  ['an allocation', { title: 'Promotion', allocations: [{ path: '$.totals.shipping', amount: 500 }] }],
  ['its title', { title: 'Free shipping on orders over $25' }],
])('free shipping that is counted twice shows by %s, although the sum holds', async (_, discount) => {
  const edits = [
    totals({ subtotal: 2800, fulfillment: 0, discount: -500, total: 2300 }),
    applied({ amount: 500, ...discount }),
  ];
  expect(await findingsUnder(edits, { 'mug-blue': 2 })).toMatchObject([
    { check: 'handoff/shipping-waived-once', culprit: 'checkout', expected: '$28.00', actual: '$23.00' },
  ]);
});

test.each(['Voucher', 'Free shipping and $5 off'])(
  'the discount "%s" beside free shipping is no finding',
  async (title) => {
    const edits = [
      totals({ subtotal: 2800, fulfillment: 0, discount: -500, total: 2300 }),
      applied({ title, amount: 500 }),
    ];
    expect(await findingsUnder(edits, { 'mug-blue': 2 })).toEqual([]);
  },
);

test.each([
  ['JPY', 100, 'JPY has no minor unit, so this is 100 times too much.'],
  ['KWD', 0.1, 'KWD has 3 decimals, so this is 10 times too little.'],
])('%s taken to have two decimals is named', async (currency, by, hint) => {
  expect(await findingsUnder(moneyTimes(by), { 'matcha-whisk': 2 }, currency)).toMatchObject([
    {
      check: 'handoff/price-preserved',
      culprit: 'checkout',
      message: `The price of matcha-whisk differs from the catalog. ${hint}`,
    },
  ]);
});

test('the same number in another currency than the catalog gave is named', async () => {
  expect(await findingsUnder([{ set: '$.currency', to: 'USD' }], { 'mug-blue': 1 }, 'EUR')).toMatchObject([
    { check: 'handoff/currency-preserved', culprit: 'checkout', expected: 'EUR', actual: 'USD' },
  ]);
});
