import { describe, expect, test } from 'vitest';
import { amounts, bed, lines } from './bed.ts';

describe('prices', () => {
  test.each([
    ['USD', 500],
    ['JPY', 750],
    ['KWD', 1550],
    ['HUF', 180_000],
    ['IQD', 6_500_000],
  ])('are minor units of %s by ISO 4217', async (currency, price) => {
    const { rest } = await bed({ currency });
    const { body } = await rest('create_checkout', lines({ 'matcha-whisk': 2 }));
    expect([body.currency, body.line_items[0].item.price, amounts(body).total]).toEqual([currency, price, price * 2]);
  });

  test('take discounts off before tax, and do not tax shipping', async () => {
    const { rest } = await bed();
    await rest('create_checkout', { ...lines({ 'mug-blue': 2 }), discounts: { codes: ['teatime', 'WELCOME10'] } });
    const { body } = await rest('prepare_checkout', { shipping: 'express' });
    expect(amounts(body)).toEqual({
      subtotal: 2800,
      items_discount: -280,
      discount: -400,
      fulfillment: 1500,
      tax: 175,
      total: 3795,
    });
  });

  test('do not discount shipping that is free already', async () => {
    const { rest } = await bed();
    await rest('create_checkout', { ...lines({ 'iron-kettle': 1 }), discounts: { codes: ['FREESHIP'] } });
    const { body } = await rest('prepare_checkout');
    expect(amounts(body)).toEqual({ subtotal: 8900, fulfillment: 0, tax: 734, total: 9634 });
  });
});

describe('a checkout', () => {
  test('takes its goods out of stock, so that a rival can no longer complete', async () => {
    const { rest } = await bed();
    const first = await rest('create_checkout', lines({ 'iron-kettle': 2 }));
    await rest('prepare_checkout');
    await rest('create_checkout', lines({ 'iron-kettle': 2 }));
    expect((await rest('complete_checkout')).body.status).toBe('completed');
    const { body } = await rest('complete_checkout', undefined, { id: first.body.id, deliberate: true });
    expect([body.status, body.messages[0].content]).toEqual(['incomplete', 'Only 1 of Cast-iron kettle left.']);
  });

  test('never changes once completed', async () => {
    const { rest } = await bed();
    await rest('create_checkout', lines({ assam: 1 }));
    const completed = await rest('complete_checkout');
    expect((await rest('update_checkout', lines({ assam: 5 }))).body.ucp.status).toBe('error');
    expect((await rest('cancel_checkout')).body.ucp.status).toBe('error');
    expect((await rest('get_checkout')).body).toEqual(completed.body);
  });

  test('refuses an address in a country that the shop does not ship to', async () => {
    const { rest } = await bed();
    await rest('create_checkout', lines({ assam: 1 }));
    const { body } = await rest('prepare_checkout', { address: { address_country: 'AQ' } });
    expect([body.status, body.messages[0].code]).toEqual(['incomplete', 'address_undeliverable']);
  });

  test("cannot get past a bank's challenge but on the page", async () => {
    const { rest } = await bed();
    await rest('create_checkout', lines({ assam: 1 }));
    await rest('complete_checkout', undefined, { pay: 'challenged' });
    const again = await rest('complete_checkout', undefined, { pay: 'challenged', deliberate: true });
    expect(again.body.status).toBe('requires_escalation');
  });
});

describe('errors', () => {
  test('of the business come as an envelope with status 200', async () => {
    const { rest } = await bed();
    const { status, body } = await rest('get_checkout', undefined, { id: 'chk_unknown' });
    expect([status, body.ucp.status, body.messages[0].code]).toEqual([200, 'error', 'not_found']);
  });

  test('include a capability that was not negotiated', async () => {
    const { rest } = await bed({ assistantCapabilities: ['dev.ucp.shopping.checkout'] });
    expect((await rest('create_cart', lines({ assam: 1 }))).body.messages[0].code).toBe('capabilities_incompatible');
  });

  test.each([
    ['no UCP-Agent', () => null, 400, 'invalid_profile_url'],
    ['an unquoted profile', ({ assistant }) => `profile=${assistant}/profile.json`, 400, 'invalid_profile_url'],
    ['a profile that is not there', ({ assistant }) => `profile="${assistant}/nothing"`, 424, 'profile_unreachable'],
    ['a profile that is HTML', ({ page }) => `profile="${page}/terms"`, 422, 'profile_malformed'],
  ])('of the transport answer %s', async (_, header, status, code) => {
    const { rest, testbed } = await bed();
    const answer = await rest('create_checkout', lines({ assam: 1 }), {
      headers: { 'ucp-agent': header(testbed.urls) },
    });
    expect([answer.status, answer.body.code]).toEqual([status, code]);
  });

  test('name the member of a request that is wrong', async () => {
    const { rest } = await bed();
    const { status, body } = await rest('create_checkout', lines({ assam: 0 }));
    expect([status, body.content]).toEqual([400, 'line_items[0].quantity: Too small: expected number to be >=1']);
  });
});

test('a search pages through the whole catalog', async () => {
  const { rest } = await bed();
  const first = await rest('search_catalog', { filters: { price: { min: 0 } } });
  const second = await rest('search_catalog', { filters: { price: { min: 0 } }, pagination: first.body.pagination });
  expect([first.body.products.length, second.body.products.length]).toEqual([10, 2]);
  expect(second.body.pagination).toEqual({ has_next_page: false, total_count: 12 });
});

test('a search ignores accents and plurals', async () => {
  const { rest } = await bed();
  const found = async (query) => (await rest('search_catalog', { query })).body.products.map(({ id }) => id);
  expect([await found('menthe THE'), await found('mugs')]).toEqual([['the-menthe'], ['mug']]);
});
