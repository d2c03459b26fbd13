import { expect, test } from 'vitest';
import { amounts, bed, beforeCompletion, lines, sendJson } from './bed.ts';

const DETAILS = {
  action: 'details',
  details: { email: 'buyer@example.com', street_address: '1 Example Street', address_country: 'US' },
};

async function frame(version = '2026-04-08') {
  const { rest } = await bed();
  const url = `${(await rest('create_checkout', lines({ assam: 1 }))).body.continue_url}?ec_version=${version}`;
  return async (action) => (await sendJson(url, action)).body;
}

test.each(['2026-04-08', '2026-08-25'])(
  'in %s the frame takes details itself, and pays only what it showed',
  async (version) => {
    const act = await frame(version);
    await act(DETAILS);
    const dearer = await act({ action: 'ship', option: 'express' });
    const { checkout, approval } = await act({ action: 'ship', option: 'standard' });
    expect([checkout.ucp.version, amounts(checkout).total]).toEqual([version, 1365]);
    expect((await act({ action: 'pay', approval: dearer.approval })).checkout.status).toBe('ready_for_complete');
    expect((await act({ action: 'pay', approval })).checkout.status).toBe('completed');
  },
);

test.each(['rest', 'mcp'] as const)(
  "over %s, a platform's update after the frame's last read is not ordered",
  async (transport) => {
    const { testbed, rest } = await bed({ transport });
    await rest('create_checkout', lines({ assam: 1 }));
    const url = `${(await rest('prepare_checkout')).body.continue_url}?ec_version=2026-04-08`;
    const pay = async ({ approval }) => (await sendJson(url, { action: 'pay', approval })).body;
    beforeCompletion(testbed, () => rest('update_checkout', { buyer: { email: 'other@example.com' } }));
    const refused = await pay((await sendJson(url, { action: 'read' })).body);
    expect([refused.error, refused.checkout.status]).toEqual([
      expect.stringContaining('changed while'),
      'ready_for_complete',
    ]);
    expect((await pay(refused)).checkout).toMatchObject({ status: 'completed', buyer: { email: 'other@example.com' } });
  },
);

test('the frame refuses a release that the shop does not speak', async () => {
  const act = await frame('2020-01-01');
  expect(await act({ action: 'read' })).toEqual({ error: 'This shop does not speak UCP 2020-01-01.' });
});

test("the host's card stays through later changes, and replaces one that was declined", async () => {
  const act = await frame();
  const card = (id: string) => ({ id, handler_id: 'mockpay', type: 'card', selected: true });
  const cards = ({ checkout }) => checkout.payment.instruments.map(({ id }) => id);
  await act({ action: 'instruments', instruments: [card('first')] });
  await act(DETAILS);
  const shipped = await act({ action: 'ship', option: 'standard' });
  expect(cards(shipped)).toEqual(['first']);
  const declined = await act({ action: 'pay', approval: shipped.approval, instruments: [card('first')] });
  expect(declined.checkout.messages[0].code).toBe('payment_failed');
  expect(cards(await act({ action: 'instruments', instruments: [card('second')] }))).toEqual(['second']);
});

test.each(['2026-04-08', '2026-08-25'])('in %s a line leaves the embedded cart at zero', async (version) => {
  const { rest } = await bed();
  const { body } = await rest('create_cart', lines({ assam: 1, 'mug-blue': 2 }));
  const none = { action: 'count', line: body.line_items[0].id, quantity: 0 };
  const { cart } = (await sendJson(`${body.continue_url}?ep_version=${version}`, none)).body;
  expect([cart.ucp.version, cart.line_items.map(({ item }) => item.id)]).toEqual([version, ['mug-blue']]);
});
