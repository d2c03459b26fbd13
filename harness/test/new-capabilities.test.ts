import { expect, test } from 'vitest';
import { faultOf, plan, played } from './plans.ts';

/** The schema findings when a business of 2026-08-25 offers a capability and sends these members for it. */
async function findings(name: string, members: object) {
  const entry = { version: '2026-08-25', schema: 'https://ucp.dev/x.json', extends: 'dev.ucp.shopping.checkout' };
  const fault = faultOf(
    'checkout',
    { on: { operation: 'profile' }, response: [{ merge: '$.ucp.capabilities', with: { [name]: [entry] } }] },
    { on: { operation: 'create_checkout' }, response: [{ merge: '$', with: members }] },
  );
  const run = await played(plan('releases/august-rest', fault));
  return run.findings
    .filter(({ check }) => check === 'ucp/response-schema')
    .map(({ level, pointer }) => [level, pointer]);
}

test('a sound membership passes, and a flawed one is an error', async () => {
  const loyalty = (provisional: unknown) => ({
    loyalty: { 'com.example.club': { id: 'm', name: 'Club', provisional } },
  });
  expect(await findings('dev.ucp.common.loyalty', loyalty(true))).toEqual([]);
  expect(await findings('dev.ucp.common.loyalty', loyalty('yes'))).toEqual([
    ['error', '/loyalty/com.example.club/provisional'],
  ]);
});

test('an empty list of payment terms is an error', async () => {
  expect(await findings('dev.ucp.common.payment.terms', { payment: { terms: [] } })).toEqual([
    ['error', '/payment/terms'],
  ]);
});

test("a bank's challenge is checked under the name that it was released with", async () => {
  const actions = {
    'dev.ucp.common.payment.three_ds_challenge': [{ id: 'a', config: { payment_instrument_id: '1' } }],
  };
  expect(await findings('dev.ucp.common.payment.authentication', { actions })).toEqual([
    ['error', '/actions/dev.ucp.common.payment.three_ds_challenge/0/config/url'],
  ]);
});
