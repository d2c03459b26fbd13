import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { DEFAULT_CAPABILITIES } from '@seamline/protocols/ucp/profile';
import { expect, test } from 'vitest';
import { bed, lines } from './bed.ts';
import { faultOf } from './plans.ts';

const assistantCapabilities = [...DEFAULT_CAPABILITIES, CAPABILITY.ap2];
const codes = ({ body }) => body.messages.map(({ code }) => code);

const gist = ({ findings: [{ check, culprit, message }] }) => [check, culprit, message];

test('a mandate outlives a declined card, and not a change to its checkout', async () => {
  const { rest } = await bed({ assistantCapabilities });
  await rest('create_checkout', lines({ 'mug-blue': 1 }));
  expect(codes(await rest('complete_checkout', undefined, { pay: 'declined' }))).toEqual(['payment_failed']);
  expect(codes(await rest('complete_checkout', undefined, { mandate: 'reused' }))).toEqual(['payment_failed']);
  await rest('update_checkout', lines({ 'mug-moss': 1 }));
  expect((await rest('complete_checkout', undefined, { mandate: 'reused' })).body.messages).toMatchObject([
    { code: 'mandate_scope_mismatch', content: 'The mandate is for other items than the checkout holds.' },
  ]);
});

test('half a surrogate pair in a name breaks neither the business nor a check', async () => {
  const { rest, judged } = await bed({ assistantCapabilities });
  const { status } = await rest('create_checkout', { ...lines({ 'mug-blue': 1 }), buyer: { first_name: '\ud800' } });
  const { checks } = await judged();
  expect([status, checks.filter(({ reason }) => reason?.includes('a bug'))]).toEqual([201, []]);
});

test('a checkout mandate alone does not pay', async () => {
  const { rest, testbed } = await bed({ assistantCapabilities });
  await rest('create_checkout', lines({ 'mug-blue': 1 }));
  const plain = { payment: { instruments: [testbed.shop.payment.approved] } };
  expect(codes(await rest('complete_checkout', plain))).toEqual(['mandate_required']);
});

test('a checkout stays under AP2 when its platform stops offering it', async () => {
  const on = { operation: 'platform_profile', nth: 2 };
  const fault = faultOf('assistant', { on, response: [{ remove: `$.ucp.capabilities['${CAPABILITY.ap2}']` }] });
  const { rest, testbed, judged } = await bed({ assistantCapabilities, faults: [fault] });
  await rest('create_checkout', lines({ 'mug-blue': 1 }));
  await rest('prepare_checkout');
  testbed.advanceClock(10 * 60_000);
  const answer = await rest('complete_checkout', undefined, { mandate: 'missing' });
  expect(answer.body.ucp.capabilities[CAPABILITY.ap2]).toBeUndefined();
  expect(codes(answer)).toEqual(['mandate_required']);
  expect(gist(await judged())).toEqual([
    'ucp/mandates-valid',
    'assistant',
    'AP2 was negotiated, and the completion has no ap2.checkout_mandate.',
  ]);
});

test('a business that charges more than was signed is caught, whatever it says about it', async () => {
  const response = [
    { raise: "$.totals[?@.type=='fulfillment' || @.type=='total'].amount", by: 300 },
    { set: '$.messages', to: [{ type: 'warning', code: 'price_changed', content: 'Dearer now.' }] },
  ];
  const fault = faultOf('checkout', { on: { operation: 'complete_checkout' }, response });
  const { rest, judged } = await bed({ assistantCapabilities, faults: [fault] });
  await rest('create_checkout', lines({ 'matcha-whisk': 2 }));
  await rest('complete_checkout');
  expect(gist(await judged())).toEqual([
    'ucp/bad-mandate-refused',
    'checkout',
    'The mandate is for $15.83, and the total is $18.83. The checkout was completed all the same. Expected the error mandate_scope_mismatch.',
  ]);
});
