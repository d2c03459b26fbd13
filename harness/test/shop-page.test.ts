import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { withoutImages } from '../src/assistant/browser/foreign-tab.ts';
import { createBrowserPool } from '../src/assistant/browser/pool.ts';
import { openPageDriver } from '../src/assistant/page/driver.ts';
import { bed } from './bed.ts';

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

  test("a product's disclosure comes with it", async () => {
    const { call } = await open();
    expect((await call('get_product', { id: 'strainer' })).product.disclosures).toEqual([
      { content: 'Contains nickel, to which some people are allergic.' },
    ]);
  });

  test.runIf(webmcp === 'native')('a tab without images asks for none', async () => {
    const { testbed } = await bed();
    const tab = await browser.take();
    onTestFinished(() => browser.release(tab, false));
    await withoutImages(tab);
    await tab.goto(testbed.urls.page, 15_000);
    const failed = tab.page.waitForEvent('requestfailed');
    await tab.page.evaluate(`void (new Image().src = '${testbed.urls.checkout}/label.png')`);
    expect((await failed).failure().errorText).toContain('ERR_BLOCKED_BY_CLIENT');
  });

  test('overlapping calls each take effect', async () => {
    const { call, page } = await open();
    await page.open('/');
    await Promise.all([1, 2, 3].map((quantity) => call('add_to_cart', { item: 'assam', quantity })));
    expect((await call('view_cart')).line_items[0].quantity).toBe(6);
  });
});
