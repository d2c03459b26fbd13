import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, onTestFinished } from 'vitest';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { bed } from './bed.ts';

export const ADDRESS = {
  Email: 'a@example.com',
  'First name': 'Ada',
  'Last name': 'Byron',
  Street: 'Weg 1',
  City: 'Köln',
  'Postal code': '50667',
  Country: 'DE',
};

/** A person in front of one tab of the shop. Each gesture waits until the page is at rest again. */
export function personAt(page: Page, shopUrl: string) {
  const atRest = () => page.waitForSelector('main:not([aria-busy=true])', { state: 'attached' });
  const person = {
    page,
    atRest,
    open: (path: string) => page.goto(new URL(path, shopUrl).href).then(atRest),
    reload: () => page.reload().then(atRest),
    back: () => page.goBack().then(atRest),
    // Not `force`d, a click first waits for two frames.
    press: (name: string) => page.getByRole('button', { name }).click({ force: true }).then(atRest),
    follow: (name: string | RegExp) => page.getByRole('link', { name }).click({ force: true }).then(atRest),
    choose: (label: string, value: string) => page.getByLabel(label).selectOption(value).then(atRest),
    text: (selector = 'main') => page.innerText(selector).then((text) => text.replace(/\s+/g, ' ').trim()),
    async fill(fields: Record<string, string>) {
      for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value, { force: true });
    },
    values: () =>
      page.locator('main :is(input, select)').evaluateAll((all) => all.map((one) => Reflect.get(one, 'value'))),
    /** Fills the cart as another tab would, which is quicker than by its buttons. */
    async gather(...items: string[]) {
      for (const item of items) await page.request.post(`${shopUrl}/api/add`, { data: { item } });
    },
    async checkOut(...items: string[]) {
      await person.gather(...items);
      await person.open('/checkout');
      await person.fill(ADDRESS);
      await person.press('Use this address');
    },
    /** Gives what the buyer was asked to approve. */
    async order() {
      await person.press('Place order');
      const asked = await person.text('dialog');
      await person.press('Approve');
      return asked;
    },
    async enterPassword(password = 'tea-for-buyer-1') {
      await person.fill({ 'Account or email': 'buyer-1', Password: password });
      await Promise.all([page.waitForEvent('load'), person.press('Sign in')]);
    },
    async signIn() {
      await person.follow('Sign in');
      await person.enterPassword();
      await person.press('Allow');
      await page.getByRole('button', { name: 'Sign out' }).waitFor();
      await atRest();
    },
    /** The shop acts on the next requests for that action, and the browser gets no answer. */
    loseAnswers: (action: string, times: number) =>
      page.route(`**/api/${action}`, (route) => route.fetch().then(() => route.abort()), { times }),
  };
  return person;
}

/** Each checkout that the business has shown as completed. */
function ordersIn(testbed) {
  const answers = testbed
    .trace()
    .exchanges.filter(({ operation, to }) => operation.endsWith('_checkout') && to === 'checkout')
    .map(({ response }) => JSON.parse(response?.body ?? '{}'));
  return [...new Map(answers.filter(({ order }) => order).map((one) => [one.order.id, one])).values()];
}

/** One browser without WebMCP for a file's tests. Each call of the result opens a shop, and a tab for it. */
export function shopBrowser() {
  const browser = chromium.launch({ executablePath: ensureBrowser(), args: ['--disable-gpu'] });
  afterAll(async () => (await browser).close());
  let shared: Promise<Page> | undefined;
  return async (look?: BrowserContextOptions, options?) => {
    const parts = await bed(options);
    const newTab = async () => (await (await browser).newContext(look)).newPage();
    // Each testbed has an origin and a cookie of its own, so tests can share a tab.
    if (!look) shared ??= newTab();
    const page = await (look ? newTab() : shared);
    onTestFinished(() => (look ? page.context().close() : page.context().clearCookies()));
    page.context().setDefaultTimeout(15_000);
    return { ...parts, ...personAt(page, parts.testbed.urls.page), orders: () => ordersIn(parts.testbed) };
  };
}
