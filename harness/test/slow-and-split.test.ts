import { CAPABILITY } from '@seamline/protocols/ucp/names';
import { capabilityRegistry } from '@seamline/protocols/ucp/profile';
import { unchangedUpdate } from '@seamline/protocols/ucp/request-form';
import { describe, expect, test } from 'vitest';
import { sales } from '../src/checks/readings/deal/sales.ts';
import { present } from '../src/run/steps/presents.ts';
import { amounts, bed, lines, sendJson } from './bed.ts';
import { faultOf, plan, played } from './plans.ts';

describe('a completion in progress', () => {
  async function accepted(basket = { assam: 1 }) {
    const setting = await bed();
    const { body: open } = await setting.rest('create_checkout', lines(basket));
    const { body } = await setting.rest('complete_checkout', undefined, { pay: 'pending' });
    expect([body.status, body.order, body.expires_at]).toEqual(['complete_in_progress', undefined, open.expires_at]);
    return setting;
  }

  test('takes no update and no second payment, and then makes one order, which the approval covers', async () => {
    const { rest, testbed } = await accepted();
    const { body: updated } = await rest('update_checkout', lines({ assam: 5 }));
    expect([updated.line_items[0].quantity, updated.messages[0].code]).toEqual([1, 'completion_in_progress']);
    expect((await rest('complete_checkout', undefined, { deliberate: true })).body.status).toBe('complete_in_progress');
    testbed.advanceClock(3000);
    expect((await rest('get_checkout')).body.status).toBe('completed');
    await testbed.settle();
    expect(testbed.trace().exchanges.filter(({ operation }) => operation === 'order_webhook')).toHaveLength(1);
    expect(sales(testbed.trace()).map(({ decision }) => decision?.approved)).toEqual([true]);
  });

  test('through a handler that was not offered is judged by how it ends', async () => {
    const request = [
      { set: '$.payment.instruments[*].handler_id', to: 'mockpay' },
      { set: '$.payment.instruments[*].credential.token', to: 'mockpay_pending' },
    ];
    const slow = faultOf('checkout', { on: { to: 'checkout', operation: 'complete_checkout' }, request });
    const run = await played(plan('conformance/ucp/unknown-handler', slow));
    expect(run.exchanges.some(({ summary }) => summary.includes('complete_in_progress'))).toBe(true);
    expect(run.findings.map(({ check }) => check)).toEqual(['ucp/unknown-handler-refused']);
  });

  test('holds the stock, and gives it back when it is canceled', async () => {
    const { rest, testbed } = await accepted({ 'iron-kettle': 3 });
    const { id } = (await rest('get_checkout')).body;
    const soldOut = async () =>
      (await rest('create_cart', lines({ 'iron-kettle': 1 }))).body.messages.some(
        ({ code }) => code === 'out_of_stock',
      );
    expect(await soldOut()).toBe(true);
    await rest('cancel_checkout');
    testbed.advanceClock(3000);
    await testbed.settle();
    expect([(await rest('get_checkout', undefined, { id })).body.status, await soldOut()]).toEqual(['canceled', false]);
  });
});

describe('goods from two places', () => {
  const basket = lines({ assam: 1, 'iron-kettle': 1 });
  const groupsOf = (checkout) => checkout.fulfillment.methods[0].groups;

  test('are one group and one fee for a platform that has not declared more', async () => {
    const { rest } = await bed();
    await rest('create_checkout', basket);
    const { body } = await rest('prepare_checkout', { shipping: 'express' });
    expect([groupsOf(body).map(({ id }) => id), amounts(body).fulfillment]).toEqual([['parcel'], 1500]);
  });

  test("are charged by the parcel for one that has, and the shop's page shows them as one at the same price", async () => {
    const { rest, testbed, assistant } = await bed();
    const [entry] = capabilityRegistry([CAPABILITY.fulfillment])[CAPABILITY.fulfillment];
    const capabilities = { [CAPABILITY.fulfillment]: [{ ...entry, config: { supports_multi_group: true } }] };
    await present({ capabilities }, { testbed, assistant });
    await rest('create_checkout', basket);
    const { body } = await rest('prepare_checkout', { shipping: 'express' });
    expect([groupsOf(body).map(({ line_item_ids }) => line_item_ids), amounts(body).fulfillment]).toEqual([
      [['li_1'], ['li_2']],
      3000,
    ]);

    const frame = `${body.continue_url}?ec_version=2026-04-08`;
    const onPage = async (action) => (await sendJson(frame, action)).body.checkout;
    const fees = (checkout) =>
      groupsOf(checkout).map(({ options }) => options.map(({ id, totals }) => [id, totals[0].amount]));
    expect(fees(await onPage({ action: 'read' }))).toEqual([
      [
        ['standard', 0],
        ['express', 3000],
      ],
    ]);
    await onPage({ action: 'ship', option: 'standard' });
    const chosen = groupsOf((await rest('get_checkout')).body).map(({ selected_option_id }) => selected_option_id);
    expect(chosen).toEqual(['standard', 'standard']);

    // Choices that differ survive a change on the page that is about something else.
    const update = unchangedUpdate((await rest('get_checkout')).body);
    groupsOf(update)[1].selected_option_id = 'express';
    await rest('update_checkout', update);
    const edited = await onPage({ action: 'details', details: { email: 'other@example.com' } });
    expect([edited.status, groupsOf(edited)[0].selected_option_id, amounts(edited).fulfillment]).toEqual([
      'ready_for_complete',
      'standard+express',
      1500,
    ]);
  });
});
