import { chromium } from 'playwright-core';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { createBrowserPool } from '../src/assistant/browser/pool.ts';
import { openPageDriver } from '../src/assistant/page/driver.ts';
import { bed } from './bed.ts';

test('a person buys in a browser without WebMCP, and the order is not tagged', async () => {
  const { testbed } = await bed();
  const browser = await chromium.launch({ executablePath: ensureBrowser() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const press = (name) => page.getByRole('button', { name }).click();

  await page.goto(testbed.urls.page);
  await press('Add: Glass teapot');
  await page.getByRole('link', { name: 'Cart 1' }).click();
  await press('Check out');
  await press('Approve');
  const fields = {
    Email: 'a@example.com',
    'First name': 'A',
    'Last name': 'B',
    Street: 'Weg 1',
    City: 'Köln',
    'Postal code': '50667',
    Country: 'DE',
  };
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
  await press('Use this address');
  await page.getByLabel('Shipping').selectOption('express');
  await page.getByText('$53.08').waitFor();
  await press('Place order');
  await press('Approve');
  await page.getByText('Thank you').waitFor();
  await page.reload();
  await page.getByText('$53.08').waitFor();

  expect(await page.evaluate('document.modelContext')).toBeUndefined();
  expect(await page.getByText('via agent').count()).toBe(0);
});

describe.each(['native', 'polyfill'] as const)('on %s WebMCP', (webmcp) => {
  const browser = createBrowserPool({ webmcp });
  afterAll(() => browser.close());

  async function open() {
    const { testbed } = await bed();
    const page = await openPageDriver(testbed, browser);
    onTestFinished(() => page.close(true));
    const call = async (name, input = {}, confirm?) => (await page.call({ name, input, confirm })).output;
    const offered = () => testbed.trace().exchanges.findLast(({ kind }) => kind === 'tools').response.tools;
    return { testbed, page, call, offered };
  }

  test('tools come and go with the route', async () => {
    const { call, offered } = await open();
    await call('add_to_cart', { item: 'assam' });
    expect(offered().map(({ name }) => name)).not.toContain('set_quantity');
    await call('view_cart');
    await call('apply_discount', { code: 'WELCOME10' });
    expect(offered().find(({ name }) => name === 'apply_discount').kind).toBe('form');
    await call('begin_checkout', {}, 'approve');
    await call('set_delivery', {
      email: 'a@example.com',
      first_name: 'A',
      last_name: 'B',
      street_address: '1',
      address_locality: 'C',
      postal_code: '1',
      address_country: 'US',
    });
    await call('get_checkout');
    expect(
      offered()
        .map(({ name }) => name)
        .sort(),
    ).toEqual(['choose_shipping', 'get_checkout', 'get_order', 'place_order', 'set_delivery', 'view_cart']);
  });

  test('a tool refuses wrong input, and says what is wrong', async () => {
    const { call } = await open();
    expect(await call('add_to_cart', { item: 'assam', quantity: -1 })).toEqual({
      isError: true,
      error: 'quantity: Too small: expected number to be >=1',
    });
    expect(await call('add_to_cart', { item: 'coffee' })).toEqual({ isError: true, error: 'We do not sell "coffee".' });
    expect((await call('view_cart')).line_items).toEqual([]);
  });

  test('overlapping calls each take effect', async () => {
    const { call, page } = await open();
    await page.open('/');
    await Promise.all([1, 2, 3].map((quantity) => call('add_to_cart', { item: 'assam', quantity })));
    expect((await call('view_cart')).line_items[0].quantity).toBe(6);
  });
});
