import { chromium } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ensureBrowser } from '../src/assistant/browser/find.ts';
import { createBrowserPool, WEBMCP_FLAG } from '../src/assistant/browser/pool.ts';
import { openPageDriver } from '../src/assistant/page/driver.ts';
import { LOCAL_REACH } from '../src/net/address.ts';
import { runAll } from '../src/run/batch/run-all.ts';
import { CATALOGUE } from '../src/setup/catalogue.ts';
import { bed } from './bed.ts';
import { plan } from './plans.ts';

async function remoteBrowser() {
  const server = await chromium.launchServer({
    executablePath: ensureBrowser(),
    args: [WEBMCP_FLAG],
    host: '127.0.0.1',
  });
  onTestFinished(() => server.kill());
  return server;
}

const purchases = [1, 2, 3].map(() => plan('purchase'));

test('a remote browser serves a purchase, and its death loses no finished run', async () => {
  const server = await remoteBrowser();
  const settings = { browserServer: server.wsEndpoint(), workers: 1, timeoutMs: 30_000, onRun: () => server.kill() };
  const { runs, environment, interruption } = await runAll(purchases, { catalogue: CATALOGUE, ...settings });
  expect([runs.map(({ ok }) => ok), environment.webmcp]).toEqual([[true], 'native']);
  expect(interruption).toBe('The browser has died. The runs that had finished are reported.');
});

// Windows cannot suspend a process with a signal.
test.skipIf(process.platform === 'win32')(
  'a browser that hangs ends the batch, and loses no finished run',
  async () => {
    const server = await remoteBrowser();
    const browser = createBrowserPool({ browserServer: server.wsEndpoint() }, 4000);
    const onRun = () => process.kill(-server.process().pid, 'SIGSTOP');
    const settings = { browser, workers: 1, timeoutMs: 4000, onRun };
    const { runs, interruption } = await runAll(purchases, { catalogue: CATALOGUE, ...settings });
    await browser.close();
    expect(runs.map(({ ok }) => ok)).toEqual([true]);
    expect(interruption).toBe('The browser has stopped answering. The runs that had finished are reported.');
  },
  120_000,
);

test('a reused tab carries nothing from one run of our page into the next', async () => {
  const browser = createBrowserPool();
  onTestFinished(browser.close);
  const [first, second] = [(await bed()).testbed, (await bed()).testbed];
  const tab = await browser.take();
  await tab.goto(first.urls.page, 30_000);
  await tab.page.getByRole('button', { name: 'Add: Glass teapot' }).click();
  await tab.page.getByRole('link', { name: 'Cart 1' }).waitFor();
  expect(await tab.page.evaluate('[localStorage.length, sessionStorage.length, window.name]')).toEqual([0, 0, '']);
  await browser.release(tab, true);

  expect(await browser.take()).toBe(tab);
  expect(await tab.page.context().cookies()).toEqual([]);
  await tab.goto(`${second.urls.page}/cart`, 30_000);
  await tab.page.getByText('Your cart is empty').waitFor();
});

test('an observed tab is reused without its scripts, and another site gets a tab of its own', async () => {
  const browser = createBrowserPool();
  onTestFinished(browser.close);
  const [first, second] = [(await bed()).testbed, (await bed()).testbed];
  const observed = await openPageDriver(first, browser);
  expect(await observed.open('/', { withoutWebMcp: true })).toEqual([]);
  const page = await observed.byHand(async (one) => one);
  await observed.close(true);

  const next = await openPageDriver(second, browser);
  expect((await next.open('/')).map(({ name }) => name)).toContain('add_to_cart');
  expect(await next.byHand(async (one) => one)).toBe(page);
  expect([await page.evaluate('window.seamlineNotes'), page.listenerCount('request')]).toEqual([undefined, 0]);
  await next.open(first.urls.page);
  const other = await next.byHand(async (one) => one);
  expect(other.context()).not.toBe(page.context());
  await next.open('/cart');
  expect([other.isClosed(), page.url()]).toEqual([true, `${second.urls.page}/cart`]);
  await next.close(true);
});

test("a site that is opened beside our page is held to the target's reach", async () => {
  const browser = createBrowserPool();
  onTestFinished(browser.close);
  const [ours, other] = [(await bed()).testbed, (await bed()).testbed];
  const target = { config: { headers: {} }, reach: { ...LOCAL_REACH, zone: 'public' } };
  const driver = await openPageDriver({ ...ours, target }, browser);
  await expect(driver.open(other.urls.page)).rejects.toThrow('ERR_SOCKS_CONNECTION_FAILED');
  expect((await driver.open('/')).map(({ name }) => name)).toContain('add_to_cart');
  await driver.close(true);
});

test.skipIf(process.platform !== 'linux').each([
  ['', '--headed needs a screen, and DISPLAY is not set.'],
  [':0', 'Name another in SEAMLINE_BROWSER.'],
])('a headed browser that does not start with DISPLAY="%s" says: %s', async (display, message) => {
  vi.stubEnv('DISPLAY', display);
  onTestFinished(() => void vi.unstubAllEnvs());
  const pool = createBrowserPool({ headed: true, executable: async () => '/bin/false' });
  const { testbed } = await bed();
  await expect(openPageDriver(testbed, pool)).rejects.toThrow(message);
});
