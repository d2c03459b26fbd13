import { expect, test } from 'vitest';
import { SAMPLE_SHOP } from '../../testbed/sample.ts';
import { createShopper } from './shopper.ts';

const OPTION = '$.fulfillment.methods[0].groups[0].selected_option_id';
const options = ['post', 'van', 'drone'].map((id) => ({ id }));
const optionOf = (body) => body.fulfillment?.methods[0].groups?.[0].selected_option_id;
const asks = (path) => ({ status: 'incomplete', messages: [{ type: 'error', severity: 'recoverable', path }] });

/** `state` and `completion` give the members that differ from those of a checkout that is ready, or completed. */
async function buy({ state = (_) => undefined, completion = (_) => undefined, wishes = undefined }) {
  const [completions, totalsShown] = [[], []];
  let [checkout, updates] = [{}, 0];
  async function channel({ operation, body }) {
    if (operation === 'complete_checkout') {
      completions.push(body);
      return { status: 200, body: { ...checkout, ...(completion(body) ?? { status: 'completed' }) } };
    }
    const groups = [{ id: `g${++updates}`, options, selected_option_id: optionOf(body) }];
    checkout = {
      ...{ id: 'c', status: 'ready_for_complete', totals: [{ type: 'total', amount: body.signals ? 600 : 500 }] },
      fulfillment: body.fulfillment && { methods: [{ ...body.fulfillment.methods[0], groups }] },
      ...(optionOf(body) ? state(body) : asks(OPTION)),
    };
    return { status: 200, body: checkout };
  }
  const mayPay = async (payment) => totalsShown.push(payment.checkout.totals[0].amount) > 0;
  const shop = createShopper({ shop: SAMPLE_SHOP }, { mayPay, mandates: async () => ({}) });
  await shop(channel, { operation: 'create_checkout', body: { line_items: [{ item: { id: 'jam' }, quantity: 1 }] } });
  if (wishes) await shop(channel, { operation: 'prepare_checkout', body: wishes });
  const { body } = await shop(channel, { operation: 'complete_checkout' });
  return { status: body.status, option: optionOf(body), completions: completions.length, totalsShown, updates };
}

test('a refused option gives way to the next, unless the scenario named it', async () => {
  const state = (body) => optionOf(body) !== 'drone' && asks(OPTION);
  expect(await buy({ state })).toMatchObject({ status: 'completed', option: 'drone' });
  expect(await buy({ state, wishes: { shipping: 'post' } })).toMatchObject({ status: 'incomplete', option: 'post' });
  expect(await buy({ state: () => asks(OPTION) })).toMatchObject({ status: 'incomplete', completions: 0 });
});

test('an option that a later update has undone is chosen again', async () => {
  const state = (body) => !body.fulfillment.methods[0].destinations[0].phone_number && asks('$.fulfillment');
  expect(await buy({ state })).toMatchObject({ status: 'completed', option: 'post' });
});

test('new ids in each answer are no reason to supply anything twice', async () => {
  // The create, the address, an option, an instrument, a contact, a recipient, the option anew and the credential.
  expect(await buy({ state: () => ({ status: 'incomplete' }) })).toMatchObject({ option: 'post', updates: 8 });
});

test('what a completion lacks is supplied, and the buyer is asked about the new total', async () => {
  const completion = (body) => (body.signals ? undefined : { ...asks('$.signals'), status: 'ready_for_complete' });
  expect(await buy({ completion })).toMatchObject({ status: 'completed', completions: 2, totalsShown: [500, 600] });
});

test('a claim that the shop does not show stays in each update, until a step withdraws it', async () => {
  const contexts = [];
  async function channel({ body }) {
    contexts.push(body.context);
    const state = body.context?.address_country ? { status: 'ready_for_complete' } : asks('$.context');
    const groups = [{ id: 'g', options, selected_option_id: optionOf(body) }];
    const fulfillment = body.fulfillment && { methods: [{ ...body.fulfillment.methods[0], groups }] };
    return { status: 200, body: { id: 'c', fulfillment, ...state } };
  }
  const shop = createShopper({ shop: SAMPLE_SHOP }, { mayPay: async () => true, mandates: async () => ({}) });
  await shop(channel, { operation: 'create_checkout', body: { context: { eligibility: ['club'] } } });
  await shop(channel, { operation: 'prepare_checkout' });
  await shop(channel, { operation: 'update_checkout', body: { context: {} } });
  await shop(channel, { operation: 'update_checkout' });
  // The create, the address, an option and the region, and then the two updates of the steps.
  expect(contexts.map((one) => one?.eligibility)).toEqual([...Array(4).fill(['club']), undefined, undefined]);
  expect(contexts[3].address_country).toBe('US');
});

test.each([
  ['is declined', asks('$.payment')],
  ['names no place', asks(undefined)],
  ['asks for what the buyer has not got', asks('$.ap2')],
  ['shows an order', { ...asks('$.signals'), order: { id: 'o' } }],
  ['is in progress', { ...asks('$.signals'), status: 'complete_in_progress' }],
])('a completion that %s is not sent again', async (_, answer) => {
  expect(await buy({ completion: () => answer })).toMatchObject({ completions: 1 });
});
