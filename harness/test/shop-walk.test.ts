import { formatMoney } from '@seamline/protocols/money/currency';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { amounts, lines } from './bed.ts';
import { SEEDED } from './rubbish.ts';
import { ADDRESS, personAt, shopBrowser } from './shopper.ts';

const openShop = shopBrowser();
const STEPS = 60;
const walks = fc.sample(fc.array(fc.noBias(fc.nat()), { minLength: STEPS, maxLength: STEPS }), {
  seed: SEEDED.seed,
  numRuns: Math.ceil(SEEDED.numRuns / 300),
});

let ordered = 0;
afterAll(() => expect(ordered, 'Walks without orders show nothing.').toBeGreaterThanOrEqual(walks.length));

/** Runs in the page: what a person sees there, and can press. */
function look() {
  const dialog = document.querySelector('dialog');
  const all = (selector) => [...(dialog ?? document).querySelectorAll(selector)];
  const words = (element) => element.innerText.replace(/\s+/g, ' ').trim();
  return {
    heading: document.querySelector('h1')?.textContent,
    street: document.querySelector<HTMLInputElement>('[name=street_address]')?.value,
    chosen: [...document.querySelectorAll('select')].map((one) => one.selectedOptions[0]?.text),
    buttons: all('button:enabled').map((one) => one.ariaLabel ?? words(one)),
    options: all('select').flatMap((one) =>
      [...one.options].map(({ value }) => [one.labels[0].firstChild.data, value]),
    ),
    question: dialog?.querySelector('dl') && {
      fromBank: dialog.matches('.bank'),
      items: all('tbody tr:has(th)').map((row) => words(row).replace(/ \S+$/, '')),
      total: words(all('.total td')[0]),
      terms: all('dd').map(words),
    },
  };
}

const itemsOf = ({ line_items }) => line_items.map(({ item, quantity }) => `${item.title} × ${quantity}`);

/** A completed checkout, as its dialog has to have shown it. */
function asQuestion(checkout) {
  const [{ destinations, selected_destination_id, groups }] = checkout.fulfillment.methods;
  const { street_address } = destinations.find(({ id }) => id === selected_destination_id);
  const { title } = groups[0].options.find(({ id }) => id === groups[0].selected_option_id);
  const digits = checkout.payment.instruments[0].display.last_digits;
  return {
    fromBank: digits === '3220',
    items: itemsOf(checkout),
    total: formatMoney(amounts(checkout).total, checkout.currency),
    terms: [
      checkout.buyer.email,
      expect.stringContaining(`${street_address},`),
      title,
      expect.stringContaining(digits),
    ],
  };
}

/** A tab whose next answers can be made to get lost, after the shop has acted on every other one of them. */
async function tabAt(page, shopUrl) {
  const tab = { ...personAt(page, shopUrl), losses: 0 };
  await page.route('**/api/*', async (route) => {
    if (tab.losses === 0) return route.continue();
    if (tab.losses-- % 2 === 1) await route.fetch();
    await route.abort();
  });
  await tab.open('/');
  return tab;
}

test.each(walks.map((dice, index) => [index + 1, dice] as const))(
  'walk %i orders what was last shown and approved, once',
  async (_, dice) => {
    const shop = await openShop({});
    const shopUrl = shop.testbed.urls.page;
    const tabs = [await tabAt(shop.page, shopUrl), await tabAt(await shop.page.context().newPage(), shopUrl)];
    const elsewhere = (action, data = {}) => shop.page.request.post(`${shopUrl}/api/${action}`, { data });
    const cart = async () => itemsOf(await (await elsewhere('cart')).json());
    await shop.rest('create_checkout', lines({ oolong: 1 }));
    const { body: platforms } = await shop.rest('prepare_checkout');
    const story: string[] = [];

    for (const [step, die] of dice.entries()) {
      const [tab] = tabs;
      const seen = await tab.page.evaluate(look);
      const has = (name) => seen.buttons.includes(name);
      const street = `Weg ${step}`;
      const press = (name) => [`press ${name}`, () => tab.press(name)];
      const onward = () => {
        if (has('Approve') || has('Check out')) return press(has('Approve') ? 'Approve' : 'Check out');
        if (seen.street === '') return ['fill in', () => tab.fill(ADDRESS)];
        if (has('Place order')) return press('Place order');
        return ['gather', () => tab.gather(die % 2 ? 'mug-blue' : 'assam').then(() => tab.open('/cart'))];
      };
      const meddling = [
        ['add elsewhere', () => tab.gather('mug-moss')],
        ['ship elsewhere', () => elsewhere('ship', { option: step % 2 ? 'express' : 'standard' })],
        [`lose ${1 + (step % 3)}`, () => Object.assign(tab, { losses: 1 + (step % 3) })],
      ];
      const sideways = [
        ['back', () => tab.page.goBack()],
        ['forward', () => tab.page.goForward()],
        ['reload', tab.reload],
        ['other tab', () => tabs.reverse()],
        ['other tab, same page', () => tabs.reverse()[0].open(tab.page.url())],
        ...meddling,
        ...(has('Approve') ? [] : [["open the platform's", () => tab.open(platforms.continue_url)]]),
        ...(has('Approve') ? [] : [['cart', () => tab.follow(/^Cart/)]]),
      ];
      const edits = [
        ...seen.buttons.filter((name) => !/Search|Apply/.test(name)).map(press),
        ...seen.options.map(([label, value]) => [`choose ${value}`, () => tab.choose(label, value)]),
      ];
      const typing = [[`type ${street}`, () => tab.fill({ Street: street })]];
      // What goes wrong most easily comes just before an order.
      const risky = seen.question ? meddling : has('Place order') ? typing : [onward()];
      const moves = [[onward()], [onward()], risky, sideways, edits.length > 0 ? edits : sideways][die % 5];
      const [move, make] = moves[Math.floor(die / 5) % moves.length];
      story.push(move);

      const [before, held] = [shop.orders().length, seen.question && (await cart())];
      await make();
      if (!tabs[0].page.url().startsWith(shopUrl)) await tabs[0].open('/');
      await tabs[0].atRest();
      const [now, placed] = [await tabs[0].page.evaluate(look), shop.orders().slice(before)];
      const told = story.join(', ');
      const isPlatforms = ({ id }) => id === platforms.id;

      expect(now.heading, told).toBeTruthy();
      if (placed.length > 0) {
        expect([move, seen.question, placed.length], told).toEqual(['press Approve', asQuestion(placed[0]), 1]);
        expect(await cart(), told).toEqual(isPlatforms(placed[0]) ? held : []);
        if (!isPlatforms(placed[0])) expect(held, told).toEqual(itemsOf(placed[0]));
      }
      if (move === 'press Place order' && now.question) {
        const [, address, service, card] = now.question.terms;
        expect(address, told).toContain(`${now.street},`);
        expect(now.chosen, told).toEqual([expect.stringContaining(service), card]);
      }
    }

    tabs[0].losses = 0;
    await tabs[0].open('/orders');
    const listed = await tabs[0].page.locator('.orders a').allInnerTexts();
    expect(listed.reverse()).toEqual(shop.orders().map(({ order }) => `Order ${order.id}`));
    ordered += listed.length;
  },
);
