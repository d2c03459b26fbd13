import { afterAll, expect, onTestFinished, test } from 'vitest';
import { scriptOf } from '../src/assistant/browser/evaluate.ts';
import { createBrowserPool } from '../src/assistant/browser/pool.ts';
import { embed } from '../src/assistant/embedded/host.ts';
import { askBuyer } from '../src/assistant/embedded/host-page.ts';
import { showSurface } from '../src/assistant/embedded/surface.ts';
import { NotPermitted } from '../src/testbed/target/permissions.ts';
import { bed, lines } from './bed.ts';
import { serve } from './stand-ins/serve.ts';

const browser = createBrowserPool({ webmcp: 'native' });
afterAll(() => browser.close());

async function framed(query: string) {
  const { testbed, rest } = await bed();
  await rest('create_checkout', { ...lines({ assam: 1 }), discounts: { codes: ['WELCOME10'] } });
  const { continue_url } = (await rest('prepare_checkout')).body;
  const tab = await browser.take();
  const host = await embed(testbed, tab, {
    url: `${continue_url}?${query}`,
    until: 'ec.start',
    token: async () => undefined,
  });
  onTestFinished(async () => browser.release(tab, await host.leave()));
  return { rest, tab, host, frame: tab.page.frameLocator('iframe') };
}

test.each(['2026-04-08', '2026-08-25'])(
  'in our host on native WebMCP, in %s, a new street keeps the rest of the address, the option and the code',
  async (version) => {
    const { rest, tab, host, frame } = await framed(`ec_version=${version}&ec_delegate=payment.credential`);
    expect(await tab.page.evaluate('String(document.modelContext.registerTool)')).toContain('[native code]');
    await host.press({ label: 'Express shipping', until: 'ec.totals.change' });
    await frame.getByText('Your details', { exact: true }).click();
    await frame.getByLabel('Street').fill('2 Sample Road');
    expect(await frame.getByRole('button', { name: 'Pay' }).count()).toBe(0);
    await host.press({ label: 'Deliver here', until: 'ec.fulfillment.change' });
    expect(await frame.getByRole('button', { pressed: true }).innerText()).toBe('Express shipping, $15.00');
    await host.press({ label: 'Pay $22.78', confirm: 'approve' });

    expect((await rest('get_checkout')).body).toMatchObject({
      status: 'completed',
      discounts: { codes: ['WELCOME10'] },
      fulfillment: {
        methods: [
          {
            destinations: [{ street_address: '2 Sample Road', address_locality: 'Springfield', postal_code: '62701' }],
            groups: [{ selected_option_id: 'express' }],
          },
        ],
      },
    });
  },
);

test.each([
  [
    { 'content-security-policy': "img-src *; frame-ancestors https://a.example; base-uri 'none'" },
    'frame-ancestors https://a.example',
  ],
  [{ 'x-frame-options': 'DENY' }, 'X-Frame-Options: DENY'],
])('a page with %j is untested, and the reason names that header', async (headers, named) => {
  const { testbed } = await bed();
  const { url } = await serve(() => [200, '<h1>Pay</h1>', headers]);
  const tab = await browser.take();
  onTestFinished(() => browser.release(tab, false));
  const framing = { url: `${url}/?ec_version=2026-04-08`, until: 'ec.start', token: async () => undefined };
  const error = await embed(testbed, tab, framing).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(NotPermitted);
  expect(error.message).toBe(
    `The browser would not frame the checkout, whose page has ${named}. In your sandbox, add http://127.0.0.1:* to frame-ancestors.`,
  );
  expect(testbed.trace().exchanges.map(({ operation }) => operation)).toContain('embedded_page');
});

test("the host's sheet names shop and card, and Escape does not repeat the last approval", async () => {
  const { tab, host, frame } = await framed(
    'ec_version=2026-04-08&ec_delegate=payment.credential,payment.instruments_change',
  );
  await host.press({ label: 'Change card', until: 'ec.payment.change' });
  await frame.getByText('Card ending 4242').waitFor();
  expect(await tab.page.locator('dialog :is(h2, dd)').allTextContents()).toEqual([
    'Use this card?',
    '127.0.0.1',
    'Ending 4242',
  ]);
  const answer = tab.page.evaluate(scriptOf(askBuyer, { question: 'Pay?', terms: {} }));
  await tab.page.getByRole('dialog').press('Escape');
  expect(await answer).toBe(false);
});

test('a frame whose payment loses its answer still tells the host of the order', async () => {
  const { rest, tab, host } = await framed('ec_version=2026-04-08');
  await tab.page.route('**/checkout/*', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const told = await host.press({ label: 'Pay', confirm: 'approve' });
  expect(told).toMatchObject({ checkout: { order: (await rest('get_checkout')).body.order } });
});

test("the bank's surface names the payment, asks again if an answer is lost, and then asks no more", async () => {
  const { testbed, rest } = await bed({ release: '2026-08-25', extras: ['payment-authentication'] });
  const urlIn = ({ body }) => Object.values(body.actions)[0][0].config.url;
  await rest('create_checkout', lines({ assam: 1 }));
  await fetch(`${urlIn(await rest('complete_checkout', undefined, { pay: 'challenged' }))}/result`, { method: 'POST' });
  const url = urlIn(await rest('get_checkout'));
  const tab = await browser.take();
  onTestFinished(() => browser.release(tab, false));
  const frame = tab.page.frameLocator('iframe');
  const text = async () => (await frame.locator('main').innerText()).replace(/\s+/g, ' ');

  await tab.page.route('**/result', (route) => route.abort(), { times: 1 });
  const shown = showSurface(testbed, tab, { url, label: 'Confirm' });
  await frame.getByText('The bank did not answer').waitFor();
  await frame.getByRole('button', { name: 'Confirm' }).click();
  await shown;
  expect(await text()).toBe('Test Bank $13.65 to Steep & Pour, from the card ending 3220. The bank has your answer.');
  expect((await rest('get_checkout')).body.status).toBe('completed');
  await tab.page.goto(url);
  expect(await tab.page.innerText('[role=status]')).toBe('This step is over.');
});
