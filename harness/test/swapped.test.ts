import { expect, test } from 'vitest';
import { bed } from './bed.ts';
import { folderWith, seamline } from './cli.ts';
import { CLERK_MESSAGES, clerk } from './stand-ins/clerk.ts';
import { ironmonger, KORT } from './stand-ins/ironmonger.ts';
import { freePort } from './stand-ins/serve.ts';
import { SHOPFRONT_TOOLS, shopfront } from './stand-ins/shopfront.ts';

const business = (url) => `
headers: { "${url}": { X-API-Key: "\${NYCKEL}" } }
shop: { payment: { approved: ${JSON.stringify(KORT)} } }
`;

async function purchase(config, ...args) {
  const folder = folderWith({ 'seamline.yaml': config });
  const { code, stdout } = await seamline(['run', 'purchase', '--allow-orders', '--json', ...args], folder, {
    NYCKEL: 'nyckel-9f3a77',
  });
  const [run] = JSON.parse(stdout).runs;
  const errors = run.findings
    .filter(({ level }) => level === 'error')
    .map(({ check, culprit }) => `${check} ${culprit}`);
  const stopped = run.untested?.reason ?? run.steps.find(({ status }) => status !== 'passed')?.message;
  return { outcome: { code, errors, stopped }, run, stdout };
}

const PASSED = { code: 0, errors: [], stopped: undefined };

test("our page and agent sell for another's checkout, whose product is found in its catalog", async () => {
  const shop = await ironmonger();
  const { outcome, stdout } = await purchase(business(shop.url), '--checkout', shop.url);
  expect(outcome).toEqual(PASSED);
  expect([...shop.orders.values()].map(({ currency, totals }) => [currency, totals.at(-1).amount])).toEqual([
    ['SEK', 49_800],
  ]);
  expect([...shop.sessions.values()].map(({ status }) => status)).toEqual(['canceled', 'completed']);
  expect(stdout).not.toMatch(/nyckel-9f3a77|hemlig-4711/);
});

test("a checkout of two releases, which shows an order only to its platform, lets our page read the agent's", async () => {
  const { testbed } = await bed();
  const { outcome } = await purchase(
    JSON.stringify({ shop: { payment: testbed.shop.payment } }),
    '--checkout',
    testbed.urls.checkout,
  );
  expect(outcome).toEqual(PASSED);
});

test('a checkout that charges more than its catalog is blamed', async () => {
  const shop = await ironmonger({ markup: 100 });
  const { outcome } = await purchase(business(shop.url), '--checkout', shop.url);
  expect(outcome).toMatchObject({ code: 1, errors: ['handoff/price-preserved checkout'] });
});

async function throughClerk(options?, ...args) {
  const port = await freePort();
  const agent = await clerk(`http://127.0.0.1:${port}`, options);
  return purchase(`targets: { agent: "${agent.url}" }\nports: { checkout: ${port} }${CLERK_MESSAGES}`, ...args);
}

test("another's agent sells for our checkout in its own words, and its hop is seen", async () => {
  const { outcome, run } = await throughClerk();
  expect(outcome).toEqual(PASSED);
  const onward = run.exchanges.filter(({ from, operation }) => from === 'agent' && operation.endsWith('_checkout'));
  expect(onward.map(({ operation }) => operation)).toEqual([
    'create_checkout',
    'update_checkout',
    'update_checkout',
    'update_checkout',
    'complete_checkout',
  ]);
});

test('an agent that orders one more than it was asked to is blamed', async () => {
  const { outcome } = await throughClerk({ extra: 1 });
  expect(outcome).toMatchObject({ code: 1, errors: ['handoff/items-preserved agent'] });
});

async function onShopfront(options?) {
  const [shop, page] = await Promise.all([ironmonger(), shopfront(options)]);
  const config = `targets: { page: "${page.url}", checkout: "${shop.url}" }${business(shop.url)}${SHOPFRONT_TOOLS}`;
  return { ...(await purchase(config)), page };
}

test("another's page takes part through the config's names for its tools and results", async () => {
  const { outcome, run, page } = await onShopfront();
  expect(outcome).toEqual(PASSED);
  expect(page.called).toEqual(['hitta', 'lagg_i_korg', 'till_kassan']);
  expect(run.checks.find(({ id }) => id === 'handoff/price-preserved').status).toBe('passed');
});

test('a page that quotes less than the catalog is blamed', async () => {
  const { outcome } = await onShopfront({ price: 199.5 });
  expect(outcome).toMatchObject({
    code: 1,
    errors: [expect.stringMatching(/^handoff\/(price|total)-preserved page$/)],
  });
});

test("a fault works in front of another's checkout", async () => {
  const shop = await ironmonger();
  const { outcome, run } = await purchase(
    business(shop.url),
    '--checkout',
    shop.url,
    '--fault',
    'completed-without-order',
  );
  expect(outcome.errors).toEqual(['ucp/completion-has-order checkout']);
  expect(run.injections.map(({ fault }) => fault)).toEqual(['completed-without-order']);
});

test('a purchase through an agent alone asks for the item, and blames nobody without it', async () => {
  const { testbed } = await bed();
  const approved = { id: 'card', handler_id: 'testpay', type: 'card' };
  const folder = folderWith({ 'seamline.yaml': JSON.stringify({ shop: { payment: { approved } } }) });
  const { code, stderr } = await seamline(['run', 'purchase', '--agent', testbed.urls.agent, '--allow-orders'], folder);
  expect([code, stderr]).toEqual([3, 'Nothing was judged to its end. Set shop.item in the config.\n']);
});
