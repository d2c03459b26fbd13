import { describe, expect, test } from 'vitest';
import { amounts, beforeCompletion, lines } from './bed.ts';
import { ADDRESS, shopBrowser } from './shopper.ts';

const openShop = shopBrowser();
const FILLED = ['a@example.com', 'Ada', 'Byron', 'Weg 1', 'Köln', '', '50667', 'DE'];
const cardOf = ({ payment }) => payment.instruments[0].display.last_digits;
const itemsOf = ({ line_items }) => line_items.map(({ item, quantity }) => `${quantity} ${item.id}`);

/** A checkout that a platform has made ready. */
async function prepared({ rest }, items) {
  await rest('create_checkout', lines(items));
  return (await rest('prepare_checkout')).body;
}

describe('paying', () => {
  test("after a bank's challenge another card can be chosen, and that one is charged", async () => {
    const shop = await openShop();
    await shop.checkOut('mug-painted');
    await shop.choose('Pay with', 'challenged');
    await shop.order();
    expect(await shop.text('dialog')).toMatch(/^Your bank asks you to confirm .* cannot be returned.* ending 3220/);
    await shop.press('Decline');
    await shop.choose('Pay with', 'approved');
    expect(await shop.order()).toMatch(/^Place this order\? .* ending 4242/);
    expect(shop.orders().map(cardOf)).toEqual(['4242']);
  });

  test('a challenged card is charged only after the bank step, even if the first answer is lost', async () => {
    const shop = await openShop();
    await shop.checkOut('assam');
    await shop.choose('Pay with', 'challenged');
    await shop.loseAnswers('pay', 1);
    await shop.order();
    expect([await shop.text('dialog h2'), shop.orders()]).toEqual(['Your bank asks you to confirm', []]);
    await shop.press('Approve');
    expect(shop.orders().map(cardOf)).toEqual(['3220']);
  });

  test('an edit that was not saved is, with Express kept, and the dialog and the order show address and card', async () => {
    const shop = await openShop();
    await shop.checkOut('glass-teapot');
    await shop.choose('Shipping', 'express');
    await shop.fill({ Street: 'Allee 2' });
    const shown = /\$53\.08 .* Ada Byron, Allee 2, Köln, 50667, DE .* Express shipping .* ending 4242/;
    expect(await shop.order()).toMatch(shown);
    await shop.reload();
    expect(await shop.text()).toMatch(shown);
    expect(await shop.text()).not.toContain('via agent');
    expect(await shop.page.evaluate('document.modelContext')).toBeUndefined();
    expect(shop.orders()[0].fulfillment.methods[0].destinations).toMatchObject([{ street_address: 'Allee 2' }]);
  });

  test('a change behind the open dialog is shown and not ordered, even at the same total', async () => {
    const shop = await openShop();
    await shop.checkOut('mug-blue');
    await shop.press('Place order');
    await shop.gather('mug-moss');
    await shop.page.request.post(`${shop.testbed.urls.page}/api/setQuantity`, {
      data: { item: 'mug-blue', quantity: 0 },
    });
    await shop.press('Approve');
    expect([await shop.text('[role=alert]'), shop.orders()]).toEqual([expect.stringContaining('changed while'), []]);
    expect(await shop.text()).toContain('Moss');
  });

  test.each([
    [1, 'Thank you for your order'],
    [2, 'Your order is in'],
  ])('with %i of its answers lost, a payment ends at "%s" and shows no error', async (lost, heading) => {
    const shop = await openShop();
    await shop.checkOut('assam');
    await shop.loseAnswers('pay', lost);
    await shop.order();
    expect([await shop.text('h1, [role=alert]'), shop.orders().length]).toEqual([heading, 1]);
  });

  test('with every answer lost, the closed checkout and the list of orders lead to it', async () => {
    const shop = await openShop();
    await shop.checkOut('assam');
    await shop.loseAnswers('pay', 2);
    await shop.loseAnswers('checkout', 1);
    await shop.order();
    expect(await shop.text('[role=alert]')).toContain('the order may have been placed');
    await shop.reload();
    expect(await shop.text()).not.toContain('Place order');
    await shop.follow('View the order');
    const [{ order }, ...others] = shop.orders();
    expect([shop.page.url(), others]).toEqual([order.permalink_url, []]);
    await shop.follow('Orders');
    expect(await shop.text()).toBe(`Your orders Order ${order.id} 1 × Assam breakfast Total $14.51`);
  });
});

describe("the visitor's own checkout", () => {
  test('follows the cart on Back, stays filled, and is ordered once', async () => {
    const shop = await openShop();
    await shop.checkOut('assam', 'mug-gold');
    await shop.choose('Shipping', 'express');
    await shop.choose('Pay with', 'pending');
    await shop.press('Place order');
    expect(await shop.text('[role=alert]')).toContain('sold out');
    await shop.follow('Change items');
    await shop.press('One fewer Stoneware mug');
    await shop.press('One more Assam');
    await shop.back();
    expect(await shop.values()).toEqual([...FILLED, 'express', 'pending']);
    expect(await shop.text('.basket tbody')).toBe('Assam breakfast × 2 $15.98');
    await shop.reload();
    expect(await shop.values()).toEqual([...FILLED, 'express', 'pending']);

    await shop.follow(/^Cart/);
    await shop.press('Check out');
    await shop.press('Approve');
    expect(await shop.values()).toEqual([...FILLED, 'express', 'pending']);
    await shop.order();
    for (const heading of ['Your order is in', 'Your cart', 'Your order is in']) {
      await shop.back();
      expect(await shop.text('h1')).toBe(heading);
    }
    expect(shop.orders().map(itemsOf)).toEqual([['2 assam']]);
  });

  test('that was abandoned cannot be ordered again once its cart has been bought', async () => {
    const shop = await openShop();
    await shop.checkOut('assam');
    const abandoned = shop.page.url();
    await shop.checkOut('oolong');
    await shop.order();
    await shop.gather('mug-blue');
    await shop.open(abandoned);
    expect(await shop.text()).not.toContain('Place order');
    expect(shop.orders().map(itemsOf)).toEqual([['1 assam', '1 oolong']]);
  });

  test('says so when its cart has been emptied, and keeps the address for the next item', async () => {
    const shop = await openShop();
    await shop.checkOut('assam');
    await shop.follow('Change items');
    await shop.press('One fewer Assam');
    await shop.back();
    expect(await shop.text()).toBe('Checkout Your cart is empty. Browse the shop');
    await shop.gather('oolong');
    await shop.reload();
    expect(await shop.values()).toEqual([...FILLED, 'standard', 'approved']);
  });

  test('has a disclosure under its item, however many codes were refused, and a country in capitals', async () => {
    const shop = await openShop();
    for (const code of 'ABCDEFGHIJ')
      await shop.page.request.post(`${shop.testbed.urls.page}/api/discount`, { data: { code } });
    await shop.checkOut('strainer', 'assam');
    await shop.fill({ Country: 'de' });
    expect(await shop.order()).toMatch(/Brass strainer × 1 \$11\.25 Contains nickel[^$]* Assam .* 50667, DE /);
    expect((await shop.text()).match(/Contains nickel/g)).toHaveLength(1);
  });

  test('that has expired gives way to a new one', async () => {
    const shop = await openShop();
    await shop.checkOut('assam');
    const expired = shop.page.url();
    shop.testbed.advanceClock(7 * 3_600_000);
    await shop.checkOut();
    expect(await shop.text()).toContain('Ships to Ada Byron');
    await shop.open(expired);
    expect(await shop.text('h1')).toBe('This checkout is closed');
  });

  test('codes add up, are listed, can be removed, and reach the checkout', async () => {
    const shop = await openShop();
    await shop.checkOut('glass-teapot');
    await shop.follow(/^Cart/);
    for (const code of ['WELCOME10', 'SUMMER25', 'TEATIME', 'welcome10']) {
      await shop.fill({ 'Discount code': code });
      await shop.press('Apply');
    }
    expect(await shop.text('.rows')).toBe(
      'WELCOME10 applied Remove SUMMER25 not applied Remove TEATIME applied Remove',
    );
    await shop.press('Remove SUMMER25');
    await shop.press('Remove TEATIME');
    await shop.back();
    await shop.order();
    expect(shop.orders()[0].discounts).toMatchObject({ codes: ['WELCOME10'], applied: [{ amount: 320 }] });
  });

  test("a member's code counts once the guest has signed in, who is then back at the checkout", async () => {
    const shop = await openShop();
    await shop.checkOut('glass-teapot');
    await shop.follow(/^Cart/);
    await shop.fill({ 'Discount code': 'MEMBER15' });
    await shop.press('Apply');
    expect(await shop.text()).toContain('MEMBER15 is for buyers who have signed in');
    await shop.back();
    const checkout = shop.page.url();
    await shop.signIn();
    expect([shop.page.url(), await shop.text()]).toEqual([checkout, expect.stringContaining('discounts -$4.80')]);
    await shop.follow(/^Cart/);
    await shop.fill({ 'Discount code': 'MEMBER15' });
    await shop.press('Apply');
    expect(await shop.text()).toContain('Total $27.20 MEMBER15 applied');

    await shop.press('Sign out');
    await shop.page.getByRole('link', { name: 'Sign in' }).waitFor();
    await shop.open(checkout);
    expect(await shop.text('h1')).toBe('This page cannot be shown');
  });
});

describe("a platform's checkout", () => {
  test("is filled in, and paid as the platform's by a signed-in visitor, whose cart stays", async () => {
    const shop = await openShop();
    const { continue_url, buyer } = await prepared(shop, { oolong: 1 });
    await shop.gather('assam');
    await shop.open(continue_url);
    await shop.signIn();
    expect((await shop.values()).slice(0, 4)).toEqual([
      buyer.email,
      buyer.first_name,
      buyer.last_name,
      '1 Example Street',
    ]);
    await shop.choose('Shipping', 'express');
    await shop.order();
    const { body } = await shop.rest('get_checkout');
    expect([body.status, itemsOf(body), amounts(body).fulfillment]).toEqual(['completed', ['1 oolong'], 1500]);
    await shop.follow('Cart 1');
    expect(await shop.text()).toContain('Assam');
  });

  test("that changes after the page's last read is shown again, and not ordered", async () => {
    const shop = await openShop();
    await shop.open((await prepared(shop, { oolong: 1 })).continue_url);
    beforeCompletion(shop.testbed, () => shop.rest('update_checkout', { discounts: { codes: ['WELCOME10'] } }));
    await shop.order();
    expect([await shop.text('[role=alert]'), shop.orders()]).toEqual([expect.stringContaining('changed while'), []]);
    expect(await shop.order()).toContain('discounts');
    expect(shop.orders()).toHaveLength(1);
  });

  test('for pickup can be completed and placed', async () => {
    const shop = await openShop();
    const { body } = await shop.rest('create_checkout', {
      ...lines({ assam: 1 }),
      fulfillment: { methods: [{ type: 'pickup' }] },
    });
    await shop.open(body.continue_url);
    expect(await shop.text()).toContain('Enter your email.');
    await shop.fill({ Email: ADDRESS.Email, 'First name': 'Ada', 'Last name': 'Byron' });
    await shop.choose('Store', 'store-river');
    expect(await shop.text()).not.toMatch(/Enter your|Ship/);
    expect(await shop.order()).toMatch(/Pickup \$0\.00 .* Store Riverside, 2 River Road.* Pickup At the counter/);
    expect(shop.orders()[0].fulfillment.methods).toMatchObject([
      { type: 'pickup', selected_destination_id: 'store-river' },
    ]);
  });
});

test('the catalogue leaves a variant to the buyer, and does not invite a second Add after a lost answer', async () => {
  const shop = await openShop();
  await shop.open('/');
  expect(await shop.text('.card')).toMatch(/From \$14\.00 Choose$/);
  await shop.press('Choose: Stoneware mug');
  await shop.press('Add: Stoneware mug, Blue');
  expect(await shop.text('.variant:has(.tag)')).toBe('Blue 1 in your cart $14.00 Add');
  await shop.loseAnswers('add', 1);
  await shop.press('Add: Stoneware mug, Moss');
  expect(await shop.text('[role=alert]')).toContain('the item may have been added');
  await shop.open('/products/coffee');
  expect(await shop.text()).toContain('We do not sell this product.');
});

test('a disclosure has its image and its link, unless their URLs are unsafe', async () => {
  const image_url =
    'data:image/svg+xml,%3Csvg%20xmlns=%22http://www.w3.org/2000/svg%22%20width=%229%22%20height=%229%22/%3E';
  const warning = { type: 'warning', code: 'safety', presentation: 'disclosure' };
  const messages = [
    { ...warning, content: '<b>Hot</b>', path: '$.line_items[0]', image_url, url: 'https://shop.invalid/hot' },
    { ...warning, content: 'Sharp', image_url: 'file:///label.png', url: ' JavaScript:void 0' },
  ];
  const rules = [{ on: { operation: 'get_cart' }, response: [{ merge: '$', with: { messages } }] }];
  const shop = await openShop(undefined, { faults: [{ id: 'disclosed', culprit: 'checkout', rules }] });
  await shop.gather('assam');
  await shop.open('/cart');
  const shown = await shop.page.locator('.disclosure').evaluateAll((all) =>
    Promise.all(
      all.map(async (one) => {
        const image = one.querySelector('img');
        await image?.decode();
        return [one.textContent.trim(), image?.naturalWidth, one.querySelector('a')?.href];
      }),
    ),
  );
  expect(shown).toEqual([
    ['<b>Hot</b> Read more', 9, 'https://shop.invalid/hot'],
    ['Sharp', undefined, undefined],
  ]);
});

describe('signing in', () => {
  test('survives a reload of the consent page and a double click on Allow', async () => {
    const shop = await openShop();
    await shop.gather('assam');
    await shop.open('/checkout');
    await shop.follow('Sign in');
    await shop.enterPassword();
    await shop.reload();
    expect(await shop.text()).toContain(`${new URL(shop.testbed.urls.page).host} asks to act for buyer-1@example.com.`);
    // The first click runs its whole course at the servers, and the browser drops what comes of it.
    const cookies = await shop.page.context().cookies();
    const form = { csrf_token: await shop.page.inputValue('[name=csrf_token]'), decision: 'allow' };
    await shop.page.request.post(`${shop.testbed.urls.identity}/consent`, { form });
    await shop.page.context().addCookies(cookies);
    await shop.press('Allow');
    await shop.page.getByRole('link', { name: 'Cart 1' }).waitFor();
    expect([new URL(shop.page.url()).pathname, await shop.text('nav')]).toEqual([
      '/checkout',
      expect.stringContaining('buyer-1@'),
    ]);
    const stale = await fetch(`${shop.testbed.urls.page}/`, {
      headers: { cookie: `${cookies[0].name}=${cookies[0].value}` },
    });
    expect(await stale.text()).not.toContain('buyer-1@');
  });

  test.each([
    ['//elsewhere.invalid/cart', '/cart'],
    ['/.//elsewhere.invalid', '/'],
  ])('that is denied goes back from %s to %s, and says so', async (back, path) => {
    const shop = await openShop();
    await shop.open(`/sign-in?back=${back}`);
    await shop.enterPassword();
    await shop.press('Deny');
    expect(await shop.text('[role=alert]')).toBe('You were not signed in.');
    expect(shop.page.url()).toBe(shop.testbed.urls.page + path);
  });
});

describe('every route', () => {
  test('gives the title and takes the focus, and an unknown one says so', async () => {
    const shop = await openShop();
    const arrival = async () => [await shop.page.title(), await shop.text(':focus')];
    await shop.open('/?q=strainer');
    expect(await shop.text('.grid')).toMatch(/^Brass strainer .* Contains nickel/);
    await shop.follow('Brass strainer');
    expect(await arrival()).toEqual(['Brass strainer · Steep & Pour', 'Brass strainer']);
    expect(await shop.text()).toContain('Contains nickel');
    await shop.back();
    expect([await shop.page.title(), await shop.values()]).toEqual(['Steep & Pour', ['strainer']]);
    for (const path of ['/nowhere', '/products/%E0%A4']) {
      expect((await shop.page.goto(shop.testbed.urls.page + path)).status()).toBe(404);
      expect(await shop.page.title()).toBe('There is no such page · Steep & Pour');
    }
    await shop.open('/orders/ord_unknown');
    expect(await shop.text()).toContain('We cannot find this.');
  });

  test('is busy until the shop answers, takes a double click once, and keeps an error in view, in plain words', async () => {
    const shop = await openShop({ viewport: { width: 390, height: 600 } });
    const { page } = shop;
    await shop.open('/');
    const held = new Promise<{ continue(): Promise<void> }>((resolve) =>
      page.route('**/api/add', resolve, { times: 1 }),
    );
    await page.getByRole('button', { name: 'Add: Glass teapot' }).dblclick({ force: true });
    expect(await page.getAttribute('main', 'aria-busy')).toBe('true');
    await (await held).continue();
    await shop.atRest();
    expect(await shop.text('nav')).toMatch(/^Cart 1 /);
    expect(await shop.text('.card:has(.tag)')).toMatch(/^Glass teapot .* 1 in your cart$/);

    await shop.open('/checkout');
    await shop.fill({ ...ADDRESS, City: ' ' });
    await shop.press('Place order');
    expect(await shop.text('[role=alert]')).toBe('Enter your city.');
    await shop.fill({ City: 'Oslo', Country: 'NO' });
    await shop.press('Use this address');
    expect(await shop.text('[role=alert]')).toMatch(/^We do not ship to this country, only to US, /);
    expect(await shop.text()).not.toContain('Ships to');
    const { y } = await page.getByRole('alert').boundingBox();
    expect([await page.evaluate('scrollY > 0'), y >= 0 && y < 100]).toEqual([true, true]);
  });
});
