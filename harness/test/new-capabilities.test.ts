import { expect, test } from 'vitest';
import type { Fault } from '../src/core/faults/fault.ts';
import { runAll } from '../src/run/batch/run-all.ts';
import { filesNamed } from '../src/run/scenario/find.ts';
import { loadScenario } from '../src/run/scenario/load.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';

/** The schema findings when a business of 2026-08-25 offers a capability and sends these members for it. */
async function findings(name: string, members: object) {
  const entry = { version: '2026-08-25', schema: 'https://ucp.dev/x.json', extends: 'dev.ucp.shopping.checkout' };
  const fault: Fault = {
    id: 'new-capability',
    summary: 'The checkout offers a new capability.',
    culprit: 'checkout',
    rules: [
      { on: { operation: 'profile' }, response: [{ merge: '$.ucp.capabilities', with: { [name]: [entry] } }] },
      { on: { operation: 'create_checkout' }, response: [{ merge: '$', with: members }] },
    ],
  };
  const plans = filesNamed('releases/august-rest').map((file) => ({
    scenario: loadScenario(file, CATALOGUE),
    faults: [fault],
    seed: 1,
  }));
  const { runs } = await runAll(plans, { catalogue: CATALOGUE, timeoutMs: 60_000 });
  return runs[0].findings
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
