import { checkoutCalls, holds, inside, type OwnCheck } from 'seamline';
import { expect, test } from 'seamline/playwright';

const inEuros: OwnCheck = {
  id: 'shop/in-euros',
  *judge(trace) {
    for (const { resource } of checkoutCalls(trace)) {
      const currency = inside(resource, 'currency');
      yield holds(currency.value === 'EUR', currency, 'We sell in euros.');
    }
  },
};

test.use({ seamlineOptions: { currency: 'EUR', checks: [inEuros] } });

test('a tool fills the cart that the page shows', async ({ seamline, page }) => {
  const cart = await seamline.callTool<{ line_items: object[] }>('add_to_cart', { item: 'assam', quantity: 2 });
  await expect(page.getByRole('link', { name: 'Cart 2' })).toBeVisible();
  await seamline.sendToAgent('create_checkout', { line_items: cart.line_items });
  expect((await seamline.judge()).checks).toContainEqual({ id: 'shop/in-euros', status: 'passed' });
});

test.describe(() => {
  test.use({ seamlineOptions: { checks: [inEuros] } });

  test('a finding fails the test', async ({ seamline }) => {
    await seamline.play('journeys/agent-alone');
  });
});

test.describe(() => {
  const catalog = Array.from({ length: 13 }, (_, n) => ({ id: n, title: `<b>Bolt</b> ${n}`, price: '1,50 CHF' }));
  test.use({ seamlineOptions: { merchant: { catalog }, assertHeld: 'page' } });

  test("the page lists a team's products as text, a page at a time", async ({ seamline, page }) => {
    await page.getByRole('link', { name: 'More products' }).click();
    await expect(page.getByRole('heading', { level: 2 })).toHaveText(['<b>Bolt</b> 12']);
    await expect(page.getByRole('link', { name: 'More products' })).toHaveCount(0);
    const { next } = await seamline.callTool<{ next: string }>('search_products', { query: 'bolt' });
    await seamline.callTool(
      'search_products',
      { query: 'bolt', cursor: next },
      { expect: { '$.products[0].id': '12' } },
    );
    seamline.assertCalled('search_products', { with: { query: 'bolt' }, times: 2 });
  });
});
