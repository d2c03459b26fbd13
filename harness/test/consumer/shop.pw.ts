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
