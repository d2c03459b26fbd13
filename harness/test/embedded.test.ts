import { expect, test } from 'vitest';
import { amounts, bed, lines } from './bed.ts';

async function frame(version = '2026-04-08') {
  const { rest } = await bed();
  const url = `${(await rest('create_checkout', lines({ assam: 1 }))).body.continue_url}?ec_version=${version}`;
  const headers = { 'content-type': 'application/json' };
  return async (action) => (await fetch(url, { method: 'POST', headers, body: JSON.stringify(action) })).json();
}

test.each(['2026-04-08', '2026-08-25'])(
  'in %s the frame takes details itself, and pays only the total that it showed',
  async (version) => {
    const act = await frame(version);
    await act({
      action: 'deliver',
      email: 'buyer@example.com',
      street_address: '1 Example Street',
      address_country: 'US',
    });
    const { checkout } = await act({ action: 'ship', option: 'standard' });
    expect([checkout.ucp.version, amounts(checkout).total]).toEqual([version, 1365]);
    expect((await act({ action: 'pay', total: 865 })).checkout.status).toBe('ready_for_complete');
    expect((await act({ action: 'pay', total: 1365 })).checkout.status).toBe('completed');
  },
);

test('the frame refuses a release that the shop does not speak', async () => {
  const act = await frame('2020-01-01');
  expect(await act({ action: 'read' })).toEqual({ error: 'This shop does not speak UCP 2020-01-01.' });
});
